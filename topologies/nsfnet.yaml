# The 14 sites and 21 links of the NSFNET T1 backbone, as routing studies draw it.
# Capacities come from link_defaults, and delays from the distances.
routers:
  - {name: Seattle, latitude: 47.61, longitude: -122.33}
  - {name: Palo Alto, latitude: 37.44, longitude: -122.14}
  - {name: San Diego, latitude: 32.72, longitude: -117.16}
  - {name: Salt Lake City, latitude: 40.76, longitude: -111.89}
  - {name: Boulder, latitude: 40.01, longitude: -105.27}
  - {name: Houston, latitude: 29.76, longitude: -95.37}
  - {name: Lincoln, latitude: 40.81, longitude: -96.70}
  - {name: Champaign, latitude: 40.12, longitude: -88.24}
  - {name: Atlanta, latitude: 33.75, longitude: -84.39}
  - {name: Ann Arbor, latitude: 42.28, longitude: -83.74}
  - {name: Pittsburgh, latitude: 40.44, longitude: -80.00}
  - {name: College Park, latitude: 38.99, longitude: -76.94}
  - {name: Ithaca, latitude: 42.44, longitude: -76.50}
  - {name: Princeton, latitude: 40.35, longitude: -74.66}
links:
  - {from: Seattle, to: Palo Alto}
  - {from: Seattle, to: San Diego}
  - {from: Seattle, to: Champaign}
  - {from: Palo Alto, to: San Diego}
  - {from: Palo Alto, to: Salt Lake City}
  - {from: San Diego, to: Houston}
  - {from: Salt Lake City, to: Boulder}
  - {from: Salt Lake City, to: Ann Arbor}
  - {from: Boulder, to: Houston}
  - {from: Boulder, to: Lincoln}
  - {from: Lincoln, to: Champaign}
  - {from: Champaign, to: Pittsburgh}
  - {from: Houston, to: Atlanta}
  - {from: Houston, to: College Park}
  - {from: Atlanta, to: Pittsburgh}
  - {from: Pittsburgh, to: Ithaca}
  - {from: Pittsburgh, to: Princeton}
  - {from: Ann Arbor, to: Ithaca}
  - {from: Ann Arbor, to: Princeton}
  - {from: College Park, to: Ithaca}
  - {from: College Park, to: Princeton}
