# De Vahl Davis's cavity with a hot and a cold wall, at Ra 1e5 and Pr 0.71. Its Nusselt number is 4.519.
lattice: D2Q9
size: [100, 100]
viscosity: 0.0355
heat: {diffusivity: 0.05, buoyancy: [0, 1.775e-4]}
faces:
  x-: {wall: [0, 0], temperature: 0.5}
  x+: {wall: [0, 0], temperature: -0.5}
  y-: wall
  y+: wall
steps: 200000
steady: 1e-3
