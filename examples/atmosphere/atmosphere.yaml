# Smoke in an overturning wind, with fluxes on faces and an implicit solve in each column.
source: atmosphere.kw
precision: f64
grid:
  size: [160, 48]
  ghost: 1
  edge: clamp
fields:
  smoke: {}
  u: {faces: x}
  w: {faces: y}
  flux_x: {faces: x}
  flux_z: {faces: y}
constants: {mixing: 20}
setup: [wind_x, wind_z, release]
step: [blow_x, blow_z, carry, mix]
steps: 400
output: {fields: [smoke, flux_x], formats: [npy, png]}
