#include "tune/problems.h"

void write_problem(const kw_context *context, const char *kinds, const char *body, const char *more)
{
    static const char *const languages[][3] = {
        {"C", "", "void work(float *y, const float *x) { for (int i = 0; i < 256; i++) {"},
        {"OpenCL", "__global",
         "__kernel void work(__global float *y, __global const float *x) { int i = "
         "get_global_id(0); {"},
        {"CUDA", "",
         "__global__ void work(float *y, const float *x) { int i = blockIdx.x * blockDim.x + "
         "threadIdx.x; {"},
    };
    const char *const *language = languages[is_on(context, "opencl") + 2 * is_on(context, "cuda")];
    write_file("work.txt",
               text_of("#define GLOBAL %s\n%s\n%s\n}}\n", language[1], language[2], body));
    write_file("problem.json",
               text_of("{\"ConfigurationSpace\": {\"TuningParameters\": [{\"Name\": \"KIND\", "
                       "\"Type\": \"int\", \"Values\": \"%s\"}]},\n"
                       " \"KernelSpecification\": {\"Language\": \"%s\", \"KernelName\": \"work\", "
                       "\"KernelFile\": \"work.txt\", %s\n"
                       "  \"GlobalSizeType\": \"OpenCL\", \"GlobalSize\": {\"X\": \"256\"}, "
                       "\"LocalSize\": {\"X\": \"0 if KIND == 99 else 64\"},\n"
                       "  \"Arguments\": [\n"
                       "   {\"Name\": \"y\", \"Type\": \"float\", \"MemoryType\": \"Vector\", "
                       "\"Size\": 256, \"AccessType\": \"WriteOnly\"},\n"
                       "   {\"Name\": \"x\", \"Type\": \"float\", \"MemoryType\": \"Vector\", "
                       "\"Size\": 256, \"AccessType\": \"ReadOnly\",\n"
                       "    \"FillType\": \"Generator\", \"DataSource\": \"i + 1\"}]}}\n",
                       kinds, language[0], more));
}

json_t *result_of_kind(json_t *t4, int kind)
{
    json_t *results = json_at(t4, "results"), *found = NULL;
    for (size_t i = 0; i < json_array_size(results); i++)
        if (number_at(json_array_get(results, i), "configuration.KIND") == kind) {
            check(!found, "KIND=%d was tried twice", kind);
            found = json_array_get(results, i);
        }
    check(found, "KIND=%d was not tried", kind);
    return found;
}
