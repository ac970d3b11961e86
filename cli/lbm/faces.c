/* A case's `faces`. */
#include "lbm/case.h"

const char *const lbm_face_names[KW_FACE_COUNT] = {"x-", "x+", "y-", "y+", "z-", "z+"};

static kw_status read_word(cli_node node, kw_lbm_face *face)
{
    static const char *const names[] = {"periodic", "wall", "inlet", "outlet"};
    size_t kind = 0;
    node.name = "kind of face";
    KWI_TRY(CLI_CHOICE(node, names, &kind));
    face->kind = (kw_lbm_face_kind)kind;
    return kind == KW_LBM_INLET ? cli_fail(node, "an inlet needs its velocity: {inlet: [0.05, 0]}")
                                : KW_OK;
}

static kw_status read_map(const lbm_case *setup, cli_node node, kw_lbm_face *face)
{
    /* In the order of kw_lbm_face_kind, from the wall on. */
    static const char *const keys[] = {
        "wall",           "inlet",         "outlet",  "forced_velocity",
        "forced_density", "concentration", "profile", NULL};
    static const char *const profiles[] = {"uniform", "parabolic"};
    KWI_TRY(cli_check_map(node, keys));
    cli_node value = {0};
    size_t kinds = 0, profile = 0;
    for (size_t i = 0; i < cli_count(node); i++)
        for (int kind = KW_LBM_WALL; kind <= KW_LBM_FIXED_VALUE; kind++)
            if (kwi_same_word(cli_item(node, i).name, keys[kind - KW_LBM_WALL])) {
                face->kind = (kw_lbm_face_kind)kind;
                value = cli_item(node, i);
                kinds++;
            }
    if (kinds != 1)
        return cli_fail(node, "face %s must be of one kind, such as {wall: [0.1, 0]}", node.name);
    KWI_TRY(CLI_CHOICE(cli_get(node, "profile"), profiles, &profile));
    face->is_parabolic = profile;
    if (face->kind == KW_LBM_OUTLET || face->kind == KW_LBM_FORCED_DENSITY)
        return lbm_read_positive(value, &face->density);
    if (face->kind == KW_LBM_FIXED_VALUE) {
        KWI_TRY(cli_require(value, "1"));
        return lbm_read_real(value, &face->density);
    }
    KWI_TRY(face->kind == KW_LBM_WALL ? KW_OK : cli_require(value, "[0.05, 0]"));
    return lbm_read_vector(setup, value, face->velocity);
}

kw_status lbm_read_faces(lbm_case *setup)
{
    const cli_node faces = cli_get(setup->root, "faces");
    KWI_TRY(CLI_CHECK_MAP(faces, "x-", "x+", "y-", "y+", "z-", "z+"));
    for (int index = 0; index < KW_FACE_COUNT; index++) {
        const cli_node node = cli_get(faces, lbm_face_names[index]);
        kw_lbm_face *face = &setup->params.faces[index];
        if (node.yaml && index / 2 >= setup->axes)
            return cli_fail(node, "face %s is given, but the case is two-dimensional", node.name);
        KWI_TRY(cli_is_map(node) ? read_map(setup, node, face) : read_word(node, face));
    }
    return cli_integer(cli_get(setup->root, "ramp"), 0, INT64_MAX, &setup->params.ramp);
}
