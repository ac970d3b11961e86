# A simulation that fusion was not designed on. Compare its rate with that under --set fuse=no.
source: spinodal.kw
grid: {size: [7001, 5003], ghost: 1, edge: {x: periodic, y: mirror}}
fields: {phase: {levels: 2}, mu: {}}
constants: {dt: 0.02}
setup: [mix]
step: [potential, separate]
steps: 30000
output: {fields: []}
