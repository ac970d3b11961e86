/* A case's `faces`. */
#include "job/case/case.h"

const char *const kwj_face_names[KW_FACE_COUNT] = {"x-", "x+", "y-", "y+", "z-", "z+"};

static kw_status read_word(kwj_node node, kw_lbm_face *face)
{
    static const char *const names[] = {"periodic", "wall", "inlet", "outlet", "slip"};
    size_t kind = 0;
    node.name = "kind of face";
    KWI_TRY(KWJ_CHOICE(node, names, &kind));
    face->kind = kind > KW_LBM_OUTLET ? KW_LBM_SLIP : (kw_lbm_face_kind)kind;
    return kind == KW_LBM_INLET ? kwj_fail(node, "an inlet needs its velocity: {inlet: [0.05, 0]}")
                                : KW_OK;
}

static kw_status read_map(const kwj_case *flow, kwj_node node, kw_lbm_face *face)
{
    /* In the order of kw_lbm_face_kind, from the wall on. */
    static const char *const keys[] = {
        "wall",          "inlet",       "outlet",   "forced_velocity", "forced_density",
        "concentration", "slip",        "pressure", "far_field",       "profile",
        "rigid",         "temperature", NULL};
    static const char *const profiles[] = {"uniform", "parabolic"};
    KWI_TRY(kwj_check_map(node, keys));
    kwj_node value = {0};
    size_t kinds = 0, profile = 0;
    for (size_t i = 0; i < kwj_count(node); i++)
        for (int kind = KW_LBM_WALL; kind <= KW_LBM_FAR_FIELD; kind++)
            if (kwi_same_word(kwj_item(node, i).name, keys[kind - KW_LBM_WALL])) {
                face->kind = (kw_lbm_face_kind)kind;
                value = kwj_item(node, i);
                kinds++;
            }
    if (kinds != 1)
        return kwj_fail(node, "face %s must be of one kind, such as {wall: [0.1, 0]}", node.name);
    KWI_TRY(KWJ_CHOICE(kwj_get(node, "profile"), profiles, &profile));
    face->is_parabolic = profile;
    bool is_rigid = false, has_temperature = false;
    KWI_TRY(kwj_read_temperature(flow, node, &has_temperature, &face->temperature));
    face->has_temperature = has_temperature;
    KWI_TRY(kwj_read_flag(kwj_get(node, "rigid"), &is_rigid));
    face->is_rigid = is_rigid;
    if (face->kind == KW_LBM_FORCED_DENSITY && flow->is_si)
        return kwj_fail(node, "a forced density is in lattice units: give a pressure");
    if (face->kind == KW_LBM_PRESSURE)
        KWI_TRY(kwj_require(value, "1.002"));
    if (face->kind == KW_LBM_OUTLET || face->kind == KW_LBM_PRESSURE ||
        face->kind == KW_LBM_FORCED_DENSITY)
        return (flow->is_si ? kwj_read_real : kwj_read_positive)(value, &face->density);
    if (face->kind == KW_LBM_FIXED_VALUE) {
        KWI_TRY(kwj_require(value, "1"));
        return kwj_read_real(value, &face->density);
    }
    KWI_TRY(face->kind == KW_LBM_WALL || face->kind == KW_LBM_SLIP
                ? KW_OK
                : kwj_require(value, "[0.05, 0]"));
    return kwj_read_vector(flow, value, face->velocity);
}

kw_status kwj_read_faces(kwj_case *flow)
{
    const kwj_node faces = kwj_get(flow->root, "faces");
    KWI_TRY(KWJ_CHECK_MAP(faces, "x-", "x+", "y-", "y+", "z-", "z+"));
    for (int index = 0; index < KW_FACE_COUNT; index++) {
        const kwj_node node = kwj_get(faces, kwj_face_names[index]);
        kw_lbm_face *face = &flow->params.faces[index];
        if (node.yaml && index / 2 >= flow->axes)
            return kwj_fail(node, "face %s is given, but the case is two-dimensional", node.name);
        KWI_TRY(kwj_is_map(node) ? read_map(flow, node, face) : read_word(node, face));
    }
    return KW_OK;
}
