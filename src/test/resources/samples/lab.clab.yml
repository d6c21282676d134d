name: triangle
topology:
  kinds:
    linux: {image: frr}
  nodes:
    r1: {kind: linux}
    r2:
    r3: {kind: linux, labels: {name: other}}
  links:
    - endpoints: ["r1:eth1", "r2:eth1"]
      vars: {bandwidth: 10G, delay_ms: 2, ospf_cost: 5}
    - type: veth
      endpoints:
        - {node: r2, interface: eth2}
        - {node: r3, interface: eth1}
    - endpoints: ["r3:eth2", "host:r3-eth2"]
    - {type: dummy, endpoint: {node: r1, interface: dummy0}}
