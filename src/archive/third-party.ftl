The libraries in lib/, each a jar of its own that you may replace, and their licences.
The folders beside this file hold the licence texts and notices that those jars carry.
<#list dependencyMap as entry>
<#assign library = entry.getKey()/>

${library.groupId}:${library.artifactId}:${library.version}
  ${library.url!""}
<#list library.licenses as licence>
  ${licence.name!""} ${licence.url!""}
</#list>
</#list>
