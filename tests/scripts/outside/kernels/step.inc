#define STEP 1.0
