#if defined(GPUCA_GPUTYPE_AMPERE)
#define GPUCA_WARP_SIZE 32
#define GPUCA_LB_fit 128, 4
#define GPUCA_LB_refit 128, 4
#define GPUCA_PAR_UNROLL 8
#define GPUCA_PAR_STORAGE uint16_t
#elif defined(GPUCA_GPUTYPE_default_cpu)
#define GPUCA_WARP_SIZE 1
#define GPUCA_LB_fit 1, 8, 960
#define GPUCA_LB_refit 1, 8, 960
#define GPUCA_PAR_UNROLL 1
#define GPUCA_PAR_STORAGE float
#else
#define GPUCA_WARP_SIZE 32
#define GPUCA_LB_fit 256
#define GPUCA_LB_refit 256
#define GPUCA_PAR_UNROLL 4
#define GPUCA_PAR_STORAGE float
#endif
