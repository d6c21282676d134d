# Abilene, the backbone of Internet2 in 2004: 11 cities and 14 OC-192 links.
# Delays follow from the distances.
routers:
  - {name: Seattle, latitude: 47.61, longitude: -122.33}
  - {name: Sunnyvale, latitude: 37.37, longitude: -122.04}
  - {name: Los Angeles, latitude: 34.05, longitude: -118.24}
  - {name: Denver, latitude: 39.74, longitude: -104.99}
  - {name: Kansas City, latitude: 39.10, longitude: -94.58}
  - {name: Houston, latitude: 29.76, longitude: -95.37}
  - {name: Chicago, latitude: 41.88, longitude: -87.63}
  - {name: Indianapolis, latitude: 39.77, longitude: -86.16}
  - {name: Atlanta, latitude: 33.75, longitude: -84.39}
  - {name: Washington, latitude: 38.91, longitude: -77.04}
  - {name: New York, latitude: 40.71, longitude: -74.01}
links:
  - {from: Seattle, to: Sunnyvale, capacity: 10 Gbit/s}
  - {from: Seattle, to: Denver, capacity: 10 Gbit/s}
  - {from: Sunnyvale, to: Los Angeles, capacity: 10 Gbit/s}
  - {from: Sunnyvale, to: Denver, capacity: 10 Gbit/s}
  - {from: Los Angeles, to: Houston, capacity: 10 Gbit/s}
  - {from: Denver, to: Kansas City, capacity: 10 Gbit/s}
  - {from: Kansas City, to: Houston, capacity: 10 Gbit/s}
  - {from: Kansas City, to: Indianapolis, capacity: 10 Gbit/s}
  - {from: Houston, to: Atlanta, capacity: 10 Gbit/s}
  - {from: Chicago, to: Indianapolis, capacity: 10 Gbit/s}
  - {from: Chicago, to: New York, capacity: 10 Gbit/s}
  - {from: Indianapolis, to: Atlanta, capacity: 10 Gbit/s}
  - {from: Atlanta, to: Washington, capacity: 10 Gbit/s}
  - {from: Washington, to: New York, capacity: 10 Gbit/s}
