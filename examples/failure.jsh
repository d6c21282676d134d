import org.payrequire.api.*;

var setup = Setup.empty().link("A", "B", "100 Mbit/s", "5 ms");
setup = setup.link("A", "C", "100 Mbit/s", "10 ms").link("C", "B", "1 Gbit/s", "15 ms");
setup = setup.customer("studio", "A", "B", "40 Mbit/s", 5).fail("30 min", "A", "B");
for (String policy : List.of("fixed", "reactive")) {
  Result result = setup.set("control.policy", policy).run();
  System.out.println(policy + " " + result.customer("studio").servedShare());
}
