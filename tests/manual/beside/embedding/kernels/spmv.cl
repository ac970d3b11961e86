__kernel void spmv(void) {}
