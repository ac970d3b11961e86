# A simulation that fusion was not designed on. Compare its rate with that under --set fuse=no.
source: scroll.kw
grid: {size: [531, 410, 301], ghost: 1, edge: {x: clamp, y: mirror, z-: {value: 0}, z+: clamp}}
fields: {u: {levels: 2}, v: {}}
constants: {dt: 0.01}
setup: [excite]
step: [conduct]
steps: 20000
output: {fields: []}
