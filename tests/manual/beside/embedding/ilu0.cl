__kernel void ilu0(void) {}
