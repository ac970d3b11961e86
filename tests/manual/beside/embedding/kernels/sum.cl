#include "sum.inc"
