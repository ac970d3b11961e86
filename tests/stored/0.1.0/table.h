#define GPUCA_WARP_SIZE 32
#define GPUCA_LB_fit 128, 4
#define GPUCA_LB_refit 128, 4
#define GPUCA_PAR_UNROLL 8
#define GPUCA_PAR_STORAGE uint16_t
