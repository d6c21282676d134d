<?xml version="1.0" encoding="ISO-8859-1"?>
<network xmlns="http://sndlib.zib.de/network" version="1.0">
  <meta><time>20200101-0000</time><unit>MBITPERSEC</unit></meta>
  <networkStructure>
    <nodes coordinatesType="geographical">
      <node id="Oslo"><coordinates><x>10.7</x><y>59.9</y></coordinates></node>
      <node id="Bergen"><coordinates><x>5.3</x><y>60.4</y></coordinates></node>
      <node id="Bodo"><coordinates><x>14.4</x><y>67.3</y></coordinates></node>
    </nodes>
    <links>
      <link id="L1">
        <source>Oslo</source><target>Bergen</target>
        <preInstalledModule><capacity>40.0</capacity><cost>0.0</cost></preInstalledModule>
      </link>
      <link id="L2">
        <source>Bergen</source><target>Bodo</target>
        <additionalModules>
          <addModule><capacity>155.0</capacity><cost>1000.0</cost></addModule>
          <addModule><capacity>622.0</capacity><cost>3000.0</cost></addModule>
        </additionalModules>
      </link>
    </links>
  </networkStructure>
  <demands>
    <demand id="D1"><source>Oslo</source><target>Bodo</target><demandValue> 12.5 </demandValue></demand>
  </demands>
</network>
