# What is each learned part of the control loop worth? Each variant removes one part.
scenario: [rain-fade, daily-peaks.yaml, aggregates.yaml, lte-uplink]
seeds: 16
pair:
  name:
    - all parts
    - static table
    - no link grades
    - weakest link
    - no predictor
    - last value
    - no levels
    - no delay model
  set:
    - {}
    - {control.grader: table}
    - {control.link_grades: ignored}
    - {control.path_grade: weakest-link}
    - {control.policy: reactive}
    - {control.forecast: last}
    - {control.provision: point}
    - {control.delay_model: none}
compare:
  - {by: name, against: all parts}
  - {by: name, against: all parts, measure: served_volume_share}
