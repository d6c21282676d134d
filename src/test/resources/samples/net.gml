graph [
  directed 0
  node [ id 0 label "Z&#252;rich" Latitude 47.4 Longitude 8.5 demands_mbps "1:2.5" ]
  node [ id 1 label "Bern" Latitude 46.9 Longitude 7.4 graphics [ x 1.5 ] ]
  node [ id 2 label "Bern" ]
  edge [ source 0 target 1 LinkSpeedRaw 1e10 ]
  edge [ source 1 target 2 bandwidth 40 dist 120.5 buffer 50 loss 0.01 cell_users 20 ]
]
