<abi-corpus version='2.1'>
  <elf-variable-symbols>
    <elf-symbol name='kw_array_copy_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_array_create_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_array_wrap_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_cells_create_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_cells_destroy_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_checkpoint_create_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_checkpoint_destroy_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_checkpoint_load_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_checkpoint_poll_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_checkpoint_save_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_checkpoint_wait_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_context_add_cache_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_context_add_wisdom_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_context_agree_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_context_attach_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_context_broadcast_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_context_copy_rate_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_context_counters_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_context_create_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_context_destroy_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_context_detach_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_context_device_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_context_exchange_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_context_free_memory_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_context_gather_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_context_load_table_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_context_measure_copy_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_context_own_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_context_pause_recording_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_context_rank_count_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_context_rank_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_context_recording_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_context_refuse_recording_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_context_report_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_context_set_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_context_settings_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_context_table_bounds_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_context_table_value_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_context_timing_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_context_wait_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_context_warn_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_context_write_trace_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_cuda_adopt_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_cuda_pointer_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_cuda_stream_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_cuda_wrap_array_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_cuda_wrap_field_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_declaration_read_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_device_list_absent_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_device_list_create_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_device_list_destroy_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_device_list_get_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_device_property_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_field_access_level_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_field_access_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_field_combine_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_field_copy_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_field_create_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_field_cycle_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_field_describe_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_field_destroy_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_field_disown_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_field_exchange_begin_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_field_exchange_end_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_field_fill_ghosts_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_field_hold_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_field_load_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_field_read_box_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_field_read_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_field_return_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_field_save_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_field_set_edge_values_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_field_wrap_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_field_write_box_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_field_write_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_grid_create_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_grid_destroy_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_grid_geometry_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_grid_largest_part_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_grid_layout_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_job_context_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_job_create_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_job_destroy_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_job_field_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_job_open_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_job_prepare_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_job_report_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_job_result_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_job_run_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_job_settings_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_job_setup_kernel_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_job_step_before_solve_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_job_step_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_job_stop_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_kernel_argument_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_kernel_bind_level_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_kernel_bind_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_kernel_create_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_kernel_define_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_kernel_describe_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_kernel_destroy_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_kernel_get_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_kernel_prepare_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_kernel_run_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_kernel_set_box_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_kernel_set_cells_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_kernel_set_grid_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_kernel_set_integer_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_kernel_set_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_kernel_set_precision_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_kernel_set_tuning_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_kernel_show_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_last_error_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_lbm_add_to_means_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_lbm_change_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_lbm_check_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_lbm_create_kernel_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_lbm_create_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_lbm_describe_obstacle_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_lbm_describe_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_lbm_destroy_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_lbm_field_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_lbm_fields_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_lbm_force_and_torque_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_lbm_force_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_lbm_generate_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_lbm_heat_flow_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_lbm_load_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_lbm_measure_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_lbm_prepare_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_lbm_read_stl_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_lbm_run_kernel_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_lbm_save_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_lbm_set_tuning_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_lbm_step_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_matrix_create_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_matrix_create_vector_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_matrix_destroy_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_matrix_multiply_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_matrix_residual_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_matrix_set_values_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_matrix_update_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_matrix_values_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_mpi_team_of_fortran_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_mpi_team_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_multigrid_create_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_multigrid_destroy_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_multigrid_solve_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_native_add_tunable_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_native_bind_level_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_native_bind_part_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_native_bind_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_native_bind_symbol_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_native_capture_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_native_create_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_native_define_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_native_describe_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_native_destroy_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_native_evaluate_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_native_expect_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_native_prepare_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_native_require_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_native_run_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_native_set_bytes_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_native_set_geometry_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_native_set_integer_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_native_set_local_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_native_set_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_native_set_precision_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_native_set_size_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_native_set_tuning_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_native_show_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_native_tune_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_opencl_adopt_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_opencl_buffer_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_opencl_queue_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_opencl_wrap_array_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_opencl_wrap_field_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_points_create_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_points_destroy_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_points_inject_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_points_sample_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_preconditioner_apply_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_preconditioner_create_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_preconditioner_describe_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_preconditioner_destroy_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_preconditioner_factor_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_preconditioner_read_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_set_error_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_settings_create_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_settings_describe_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_settings_destroy_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_settings_get_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_settings_load_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_settings_set_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_skeleton_bind_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_skeleton_create_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_skeleton_destroy_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_skeleton_plan_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_skeleton_reduce_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_skeleton_run_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_skeleton_set_crossover_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_skeleton_set_integer_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_skeleton_set_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_skeleton_set_shape_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_skeleton_set_stride_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_skeleton_set_tuning_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_solver_create_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_solver_destroy_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_solver_set_tolerance_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_solver_solve_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_step_begin_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_step_describe_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_step_destroy_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_step_end_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_step_every_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_step_keep_plain_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_step_kernel_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_step_log_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_step_prepare_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_step_run_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_step_set_number_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_type_convert_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_type_name_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_type_of_spelling_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_type_parse_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_type_size_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_type_spelling_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_version_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_view_create_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_view_destroy_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_wells_apply_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_wells_create_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_wells_destroy_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kw_wells_set_values_pointer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-variable-symbols>
  <abi-instr address-size='64' path='api.c' language='LANG_C11'>
    <type-decl name='bool' size-in-bits='8' id='c894953d'/>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='512' id='59daf3ef'>
      <subrange length='64' type-id='f0981eeb' id='b10be967'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='80f4b756' size-in-bits='192' id='31dfc183'>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
    </array-type-def>
    <type-decl name='double' size-in-bits='64' id='a0eb0f08'/>
    <array-type-def dimensions='1' type-id='a0eb0f08' size-in-bits='192' id='ea00fd49'>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
    </array-type-def>
    <enum-decl name='kw_coarsening' id='ff800800'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KW_COARSEN_AUTO' value='0'/>
      <enumerator name='KW_COARSEN_GEOMETRIC' value='1'/>
      <enumerator name='KW_COARSEN_ALGEBRAIC' value='2'/>
    </enum-decl>
    <enum-decl name='kw_device_type' id='14f47d76'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KW_DEVICE_CPU' value='0'/>
      <enumerator name='KW_DEVICE_GPU' value='1'/>
      <enumerator name='KW_DEVICE_ACCELERATOR' value='2'/>
    </enum-decl>
    <enum-decl name='kw_edge' id='7dfd2312'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KW_EDGE_DEFAULT' value='0'/>
      <enumerator name='KW_EDGE_KEEP' value='1'/>
      <enumerator name='KW_EDGE_PERIODIC' value='2'/>
      <enumerator name='KW_EDGE_ZERO' value='3'/>
      <enumerator name='KW_EDGE_CLAMP' value='4'/>
      <enumerator name='KW_EDGE_MIRROR' value='5'/>
      <enumerator name='KW_EDGE_MIRROR_ODD' value='6'/>
      <enumerator name='KW_EDGE_POINT_MIRROR' value='7'/>
      <enumerator name='KW_EDGE_POINT_MIRROR_ODD' value='8'/>
      <enumerator name='KW_EDGE_VALUE' value='9'/>
      <enumerator name='KW_EDGE_GRADIENT' value='10'/>
    </enum-decl>
    <enum-decl name='kw_face' id='3b2c46ee'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KW_X_LOW' value='0'/>
      <enumerator name='KW_X_HIGH' value='1'/>
      <enumerator name='KW_Y_LOW' value='2'/>
      <enumerator name='KW_Y_HIGH' value='3'/>
      <enumerator name='KW_Z_LOW' value='4'/>
      <enumerator name='KW_Z_HIGH' value='5'/>
      <enumerator name='KW_FACE_COUNT' value='6'/>
    </enum-decl>
    <enum-decl name='kw_intent' id='0b07cfad'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KW_READ' value='1'/>
      <enumerator name='KW_WRITE' value='2'/>
      <enumerator name='KW_READ_WRITE' value='3'/>
    </enum-decl>
    <enum-decl name='kw_interpolation' id='e129f42f'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KW_LINEAR' value='0'/>
      <enumerator name='KW_SINC' value='1'/>
    </enum-decl>
    <enum-decl name='kw_job_kind' id='eb555049'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KW_JOB_ANY' value='0'/>
      <enumerator name='KW_JOB_KERNELS' value='1'/>
      <enumerator name='KW_JOB_CASE' value='2'/>
    </enum-decl>
    <enum-decl name='kw_job_start' id='cd4ef431'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KW_JOB_USUAL' value='0'/>
      <enumerator name='KW_JOB_FRESH' value='1'/>
      <enumerator name='KW_JOB_RESUME' value='2'/>
    </enum-decl>
    <enum-decl name='kw_language' id='eee957b9'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KW_LANGUAGE_BY_PATH' value='0'/>
      <enumerator name='KW_LANGUAGE_PORTABLE' value='1'/>
      <enumerator name='KW_LANGUAGE_OPENCL' value='2'/>
      <enumerator name='KW_LANGUAGE_CUDA' value='3'/>
      <enumerator name='KW_LANGUAGE_C' value='4'/>
    </enum-decl>
    <enum-decl name='kw_lbm_collision' id='de6c1863'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KW_LBM_BGK' value='0'/>
      <enumerator name='KW_LBM_TRT' value='1'/>
      <enumerator name='KW_LBM_CUMULANT' value='2'/>
      <enumerator name='KW_LBM_AUTO' value='3'/>
    </enum-decl>
    <enum-decl name='kw_lbm_face_kind' id='442623fb'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KW_LBM_PERIODIC' value='0'/>
      <enumerator name='KW_LBM_WALL' value='1'/>
      <enumerator name='KW_LBM_INLET' value='2'/>
      <enumerator name='KW_LBM_OUTLET' value='3'/>
      <enumerator name='KW_LBM_FORCED_VELOCITY' value='4'/>
      <enumerator name='KW_LBM_FORCED_DENSITY' value='5'/>
      <enumerator name='KW_LBM_FIXED_VALUE' value='6'/>
      <enumerator name='KW_LBM_SLIP' value='7'/>
      <enumerator name='KW_LBM_PRESSURE' value='8'/>
      <enumerator name='KW_LBM_FAR_FIELD' value='9'/>
    </enum-decl>
    <enum-decl name='kw_lbm_shape' id='5e20d9ca'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KW_LBM_BOX' value='0'/>
      <enumerator name='KW_LBM_SPHERE' value='1'/>
      <enumerator name='KW_LBM_CYLINDER' value='2'/>
      <enumerator name='KW_LBM_MASK' value='3'/>
      <enumerator name='KW_LBM_MESH' value='4'/>
    </enum-decl>
    <enum-decl name='kw_lbm_streaming' id='e06e4a9f'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KW_LBM_AA' value='0'/>
      <enumerator name='KW_LBM_AB' value='1'/>
      <enumerator name='KW_LBM_SSS' value='2'/>
      <enumerator name='KW_LBM_FASTEST' value='3'/>
    </enum-decl>
    <enum-decl name='kw_listing' id='477f9179'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KW_LISTING_SOURCE' value='0'/>
      <enumerator name='KW_LISTING_ASSEMBLY' value='1'/>
    </enum-decl>
    <enum-decl name='kw_log_level' id='7ef536ee'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KW_LOG_WARNING' value='0'/>
      <enumerator name='KW_LOG_INFO' value='1'/>
      <enumerator name='KW_LOG_TRACE' value='2'/>
    </enum-decl>
    <enum-decl name='kw_memory_kind' id='b4facfcb'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KW_MEMORY_HOST' value='0'/>
      <enumerator name='KW_MEMORY_CUDA' value='1'/>
    </enum-decl>
    <enum-decl name='kw_operation' id='6951f2e4'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KW_MAP' value='0'/>
      <enumerator name='KW_REDUCE' value='1'/>
      <enumerator name='KW_REDUCE_ROWS' value='2'/>
      <enumerator name='KW_REDUCE_COLUMNS' value='3'/>
      <enumerator name='KW_SCAN' value='4'/>
      <enumerator name='KW_SCAN_EXCLUSIVE' value='5'/>
      <enumerator name='KW_MAP_PAIRS' value='0'/>
      <enumerator name='KW_MAP_PAIRS_REDUCE_ROWS' value='2'/>
      <enumerator name='KW_MAP_PAIRS_REDUCE_COLUMNS' value='3'/>
    </enum-decl>
    <enum-decl name='kw_order' id='c662a029'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KW_SOA' value='0'/>
      <enumerator name='KW_AOS' value='1'/>
    </enum-decl>
    <enum-decl name='kw_preconditioner_kind' id='5a8902c1'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KW_ILU0' value='0'/>
      <enumerator name='KW_ILU0_COLOUR' value='1'/>
      <enumerator name='KW_CHOW_PATEL' value='2'/>
      <enumerator name='KW_JACOBI' value='3'/>
      <enumerator name='KW_DILU' value='4'/>
      <enumerator name='KW_ISAI' value='5'/>
      <enumerator name='KW_AMG' value='6'/>
      <enumerator name='KW_CPR' value='7'/>
    </enum-decl>
    <enum-decl name='kw_property_kind' id='05eab451'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KW_PROPERTY_NUMBER' value='0'/>
      <enumerator name='KW_PROPERTY_BOOLEAN' value='1'/>
      <enumerator name='KW_PROPERTY_TRIPLE' value='2'/>
      <enumerator name='KW_PROPERTY_TEXT' value='3'/>
    </enum-decl>
    <enum-decl name='kw_role' id='789c8803'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KW_ROLE_IN' value='0'/>
      <enumerator name='KW_ROLE_OUT' value='1'/>
      <enumerator name='KW_ROLE_INOUT' value='2'/>
      <enumerator name='KW_ROLE_SCATTER' value='3'/>
      <enumerator name='KW_ROLE_SUM' value='4'/>
      <enumerator name='KW_ROLE_MIN' value='5'/>
      <enumerator name='KW_ROLE_MAX' value='6'/>
      <enumerator name='KW_ROLE_SCALAR' value='7'/>
      <enumerator name='KW_ROLE_CONST' value='8'/>
      <enumerator name='KW_ROLE_GRID' value='9'/>
      <enumerator name='KW_ROLE_ADD' value='10'/>
    </enum-decl>
    <enum-decl name='kw_schedule' id='7f2a0056'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KW_SCHEDULE_AUTO' value='0'/>
      <enumerator name='KW_SCHEDULE_LEVELS' value='1'/>
      <enumerator name='KW_SCHEDULE_WAITS' value='2'/>
      <enumerator name='KW_SCHEDULE_SERIAL' value='3'/>
    </enum-decl>
    <enum-decl name='kw_solver_method' id='fa02cfd0'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KW_BICGSTAB' value='0'/>
      <enumerator name='KW_CG' value='1'/>
      <enumerator name='KW_GMRES' value='2'/>
    </enum-decl>
    <enum-decl name='kw_solver_outcome' id='cd0d1053'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KW_SOLVER_CONVERGED' value='0'/>
      <enumerator name='KW_SOLVER_EXHAUSTED' value='1'/>
      <enumerator name='KW_SOLVER_BREAKDOWN' value='2'/>
      <enumerator name='KW_SOLVER_STAGNATED' value='3'/>
      <enumerator name='KW_SOLVER_NOT_FINITE' value='4'/>
      <enumerator name='KW_SOLVER_INCOMPATIBLE' value='5'/>
    </enum-decl>
    <enum-decl name='kw_status' id='d59012c1'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KW_OK' value='0'/>
      <enumerator name='KW_ERROR_INPUT' value='1'/>
      <enumerator name='KW_ERROR_BUILD' value='2'/>
      <enumerator name='KW_ERROR_UNSUPPORTED' value='3'/>
      <enumerator name='KW_ERROR_MEMORY' value='4'/>
      <enumerator name='KW_ERROR_DEVICE' value='5'/>
      <enumerator name='KW_ERROR_FILE' value='6'/>
      <enumerator name='KW_ERROR_CHECK' value='7'/>
      <enumerator name='KW_ERROR_STOPPED' value='8'/>
    </enum-decl>
    <enum-decl name='kw_type' id='fbbb022f'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='KW_F32' value='0'/>
      <enumerator name='KW_F64' value='1'/>
      <enumerator name='KW_F16' value='2'/>
      <enumerator name='KW_I8' value='3'/>
      <enumerator name='KW_U8' value='4'/>
      <enumerator name='KW_I16' value='5'/>
      <enumerator name='KW_U16' value='6'/>
      <enumerator name='KW_I32' value='7'/>
      <enumerator name='KW_U32' value='8'/>
      <enumerator name='KW_I64' value='9'/>
      <enumerator name='KW_U64' value='10'/>
    </enum-decl>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
    <array-type-def dimensions='1' type-id='9da381c4' size-in-bits='192' id='e9ef7fc0'>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='9da381c4' size-in-bits='256' id='e9de369f'>
      <subrange length='4' type-id='f0981eeb' id='16fe7105'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='95e97e5e' size-in-bits='96' id='e024279b'>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='ae459ad6' size-in-bits='192' alignment-in-bits='32' id='3137ca63'>
      <subrange length='6' type-id='f0981eeb' id='52fa524b'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a7d45bf5' size-in-bits='128' id='ca7963cf'>
      <subrange length='2' type-id='f0981eeb' id='52efc4ef'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='d8b89ddc' size-in-bits='5376' id='39833d51'>
      <subrange length='6' type-id='f0981eeb' id='52fa524b'/>
    </array-type-def>
    <type-decl name='long int' size-in-bits='64' id='95e97e5f'/>
    <class-decl name='kw_absent_backend' size-in-bits='128' is-struct='yes' visibility='default' id='d1d224f2'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='backend' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='reason' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_argument_info' size-in-bits='320' is-struct='yes' visibility='default' id='bee9fbac'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='role' type-id='715358ef' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='type' type-id='a2f174b3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='is_real' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='136'>
        <var-decl name='is_stored' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='144'>
        <var-decl name='is_own_cell' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='file' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='line' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='is_trusted' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_array_params' size-in-bits='768' is-struct='yes' visibility='default' id='6206409c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='type' type-id='a2f174b3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='length' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='host_array' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='reserved' type-id='c5d13f42' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_box' size-in-bits='384' is-struct='yes' visibility='default' id='12793669'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='first' type-id='e9ef7fc0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='count' type-id='e9ef7fc0' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_checkpoint_note' size-in-bits='128' is-struct='yes' visibility='default' id='46cc81e3'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='value' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_checkpoint_params' size-in-bits='960' is-struct='yes' visibility='default' id='d5a633e9'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='path' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='step' type-id='7ca3df60' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='fields' type-id='3f4a4e0d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='field_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='notes' type-id='b363bdbc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='note_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='arrays_may_grow' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='reserved' type-id='c5d13f42' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_choice' size-in-bits='128' is-struct='yes' visibility='default' id='d7ec5e7b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='value' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_context_params' size-in-bits='896' is-struct='yes' visibility='default' id='7376ede2'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='settings' type-id='c97ac304' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='log' type-id='00a3a274' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='progress' type-id='500e7449' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='team' type-id='b3ac90c2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='should_stop' type-id='0bec2760' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='reserved' type-id='c5c8f07d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_counters' size-in-bits='704' is-struct='yes' visibility='default' id='09895175'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='builds' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='candidates' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='rejected' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='launches' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='ghost_fills' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='uploads' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='downloads' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='bytes_uploaded' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='bytes_downloaded' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='exchanges' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='bytes_exchanged' type-id='9da381c4' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_declaration' size-in-bits='1056' is-struct='yes' visibility='default' id='8bb49614'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='type' type-id='59daf3ef' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='name' type-id='59daf3ef' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='stars' type-id='95e97e5e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_device_info' size-in-bits='640' is-struct='yes' visibility='default' id='09652a7b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='id' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='backend' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='type' type-id='cfa52c7a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='compute_units' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='memory' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='has_double' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='328'>
        <var-decl name='shares_memory' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='warning' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='properties' type-id='c85650b8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='property_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='runs_in_caller' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='584'>
        <var-decl name='groups_progress' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='592'>
        <var-decl name='items_progress' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_field_info' size-in-bits='512' is-struct='yes' visibility='default' id='862137f1'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='type' type-id='a2f174b3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='levels' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='components' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='cells' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='grid' type-id='58ac4c86' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='context' type-id='75dcc2c3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='edges' type-id='990bb644' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='edge_values' type-id='a6370261' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_field_params' size-in-bits='1088' is-struct='yes' visibility='default' id='ac9a32cf'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='type' type-id='a2f174b3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='levels' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='components' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='edge' type-id='ae459ad6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='edges' type-id='3137ca63' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='directions' type-id='6d60f45d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='host_arrays' type-id='7acd98a2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='reserved' type-id='c5d13f42' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_geometry' size-in-bits='384' is-struct='yes' visibility='default' id='1464c410'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='spacing' type-id='ea00fd49' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='origin' type-id='ea00fd49' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_grid_params' size-in-bits='1408' is-struct='yes' visibility='default' id='5e0e411b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='e9ef7fc0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='ghost' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='ghosts' type-id='e024279b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='edge' type-id='ae459ad6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='edges' type-id='3137ca63' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='544'>
        <var-decl name='order' type-id='8c1c8ecd' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='pitch' type-id='e9ef7fc0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='split' type-id='e024279b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='spacing' type-id='ea00fd49' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='origin' type-id='ea00fd49' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='reserved' type-id='c1c22e6c' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_job_params' size-in-bits='1984' is-struct='yes' visibility='default' id='7d8f63e2'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='path' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='text' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='kind' type-id='0dabe68d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='folder' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='has_steps' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='steps' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='checkpoint_every' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='start' type-id='e96b1a6d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='context' type-id='95fb94d5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1408'>
        <var-decl name='progress' type-id='a1b062f5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1472'>
        <var-decl name='constants' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1536'>
        <var-decl name='reserved' type-id='c5c8f07d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_job_progress' size-in-bits='384' is-struct='yes' visibility='default' id='5272612f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='first_step' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='step' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='last_step' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='seconds' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='cells_per_second' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='is_done' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_kernel_info' size-in-bits='384' is-struct='yes' visibility='default' id='9767f84e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='cells' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='bytes' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='choices' type-id='760fb0d6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='choice_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='chosen_by' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_layout' size-in-bits='1216' is-struct='yes' visibility='default' id='70c4fba6'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='axes' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='size' type-id='e9ef7fc0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='ghost' type-id='e9ef7fc0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='stride' type-id='e9ef7fc0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='origin' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='extent' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='order' type-id='8c1c8ecd' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='own' type-id='9172a75c' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_lbm_face' size-in-bits='896' is-struct='yes' visibility='default' id='71b896ff'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='kind' type-id='e2af8b67' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='velocity' type-id='ea00fd49' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='density' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='is_parabolic' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='is_rigid' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='has_temperature' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='temperature' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='reserved' type-id='81c40843' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_lbm_fault' size-in-bits='128' is-struct='yes' visibility='default' id='e9dbc79a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='member' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='index' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_lbm_heat' size-in-bits='960' is-struct='yes' visibility='default' id='62c2a8b0'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='diffusivity' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='buoyancy' type-id='ea00fd49' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='neutral' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='initial' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='temperatures' type-id='a6370261' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='reserved' type-id='c5d13f42' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_lbm_info' size-in-bits='1024' is-struct='yes' visibility='default' id='7ccf2d06'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='axes' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='directions' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='step' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='cells' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='fluid_cells' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='tau' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='speed' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='mach' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='bytes_per_cell' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='fingerprint' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='grid' type-id='58ac4c86' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='step_kernels' type-id='ca7963cf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='collision' type-id='20c4cd8f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='ramp' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='samples' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='streaming' type-id='7d1b6a1b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='992'>
        <var-decl name='steps_per_pass' type-id='95e97e5e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_lbm_obstacle' size-in-bits='1536' is-struct='yes' visibility='default' id='415daa17'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='shape' type-id='5c36ab26' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='from' type-id='ea00fd49' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='to' type-id='ea00fd49' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='centre' type-id='ea00fd49' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='radius' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='axis' type-id='0d3bff42' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='length' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='mask' type-id='9f7200cf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='triangles' type-id='a6370261' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='triangle_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='is_staircase' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1032'>
        <var-decl name='is_inverted' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1040'>
        <var-decl name='is_clipped' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1048'>
        <var-decl name='has_temperature' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='temperature' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='reserved' type-id='81cc5708' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_lbm_obstacle_info' size-in-bits='768' is-struct='yes' visibility='default' id='e9e78f84'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='cells' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='from' type-id='ea00fd49' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='to' type-id='ea00fd49' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='frontal_area' type-id='ea00fd49' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='share_outside' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='holes' type-id='9da381c4' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_lbm_params' size-in-bits='7360' is-struct='yes' visibility='default' id='e9fabfec'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='lattice' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='size' type-id='e9ef7fc0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='viscosity' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='diffusivity' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='collision' type-id='20c4cd8f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='magic' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='smagorinsky' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='force' type-id='ea00fd49' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='faces' type-id='39833d51' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='6144'>
        <var-decl name='ramp' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='6208'>
        <var-decl name='obstacles' type-id='fb5b78da' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='6272'>
        <var-decl name='obstacle_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='6336'>
        <var-decl name='density' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='6400'>
        <var-decl name='velocity' type-id='ea00fd49' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='6592'>
        <var-decl name='densities' type-id='a6370261' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='6656'>
        <var-decl name='velocities' type-id='a6370261' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='6720'>
        <var-decl name='precision' type-id='a2f174b3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='6752'>
        <var-decl name='streaming' type-id='7d1b6a1b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='6784'>
        <var-decl name='order' type-id='8c1c8ecd' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='6816'>
        <var-decl name='uses_list' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='6848'>
        <var-decl name='heat' type-id='4c1cca0b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='6912'>
        <var-decl name='spacing' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='6976'>
        <var-decl name='reserved' type-id='81cc5708' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_lbm_source_params' size-in-bits='1216' is-struct='yes' visibility='default' id='fe79a69a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='target' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='lattice' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='size' type-id='e9ef7fc0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='tau' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='collision' type-id='20c4cd8f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='precision' type-id='a2f174b3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='streaming' type-id='7d1b6a1b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='order' type-id='8c1c8ecd' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='is_x_fastest' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='functions' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='has_cell_lists' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='reserved' type-id='c5d13f42' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_lbm_totals' size-in-bits='960' is-struct='yes' visibility='default' id='9c91ccb1'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='fluid_cells' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='mass' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='energy' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='velocity' type-id='ea00fd49' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='greatest_speed' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='reserved' type-id='c5d13f42' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_matrix_params' size-in-bits='832' is-struct='yes' visibility='default' id='50b49330'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='type' type-id='a2f174b3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='block' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='rows' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='row_starts' type-id='1f526493' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='columns' type-id='1f526493' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='slice' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='total_rows' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='reserved' type-id='c5c8f07d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_memory' size-in-bits='1088' is-struct='yes' visibility='default' id='7d86d9c3'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='kind' type-id='a2f11c3f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='levels' type-id='2095f7e3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='reserved' type-id='c5d13f42' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_multigrid_params' size-in-bits='640' is-struct='yes' visibility='default' id='b1fd38e8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='tolerance' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='max_iterations' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='coarsening' type-id='34c5c59c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='reserved' type-id='c5d13f42' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_multigrid_result' size-in-bits='256' is-struct='yes' visibility='default' id='d17a30e3'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='outcome' type-id='e1d0185f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='iterations' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='residual' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='grids' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='probings' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='is_algebraic' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='200'>
        <var-decl name='is_symmetric' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='208'>
        <var-decl name='is_singular' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_native_geometry' size-in-bits='1280' is-struct='yes' visibility='default' id='8258f97c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='group' type-id='31dfc183' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='groups' type-id='31dfc183' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='items' type-id='31dfc183' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='local_bytes' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='is_bounded' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='min_groups' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='reserved' type-id='c5d13f42' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_native_info' size-in-bits='832' is-struct='yes' visibility='default' id='9f319890'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='choices' type-id='760fb0d6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='choice_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='chosen_by' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='group' type-id='e9ef7fc0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='groups' type-id='e9ef7fc0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='registers' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='local_bytes' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='private_bytes' type-id='9da381c4' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_native_params' size-in-bits='896' is-struct='yes' visibility='default' id='06dc995a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='language' type-id='ef88d3dd' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='arguments' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='host_source' type-id='a1da129c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='options' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='is_trusted' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='tolerance' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='earlier' type-id='d2320b57' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='reserved' type-id='c5c8f07d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_native_tune_params' size-in-bits='1024' is-struct='yes' visibility='default' id='6688923d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='seconds' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='evaluations' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='timeout' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='strategy' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='seed' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='reference_configuration' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='reference' type-id='5c8d38d7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='reserved' type-id='c5d13f42' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_points_params' size-in-bits='832' is-struct='yes' visibility='default' id='669d5646'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='coordinates' type-id='a6370261' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='interpolation' type-id='80a8335b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='factor' type-id='6fd30aaa' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='every' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='reserved' type-id='c5d13f42' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_preconditioner_info' size-in-bits='256' is-struct='yes' visibility='default' id='b16661c6'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='levels' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='schedule' type-id='33df83d2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='failed_row' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='sweeps' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='grids' type-id='95e97e5e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_preconditioner_params' size-in-bits='704' is-struct='yes' visibility='default' id='9aaca7ac'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='kind' type-id='44597555' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='relaxation' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='sweeps' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='schedule' type-id='33df83d2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='weights' type-id='6fd30aaa' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='pressure_index' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='is_f32' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='reserved' type-id='81cc5708' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_progress' size-in-bits='320' is-struct='yes' visibility='default' id='b72f83a3'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='kernel' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='fraction' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='candidates' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='best_seconds' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='is_done' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_property' size-in-bits='384' is-struct='yes' visibility='default' id='6c431589'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='kind' type-id='c3eb0f7d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='numbers' type-id='c5bff621' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='text' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_setting_info' size-in-bits='320' is-struct='yes' visibility='default' id='fb6935b1'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='values' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='default_value' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='help' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='fixed_because' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_skeleton_params' size-in-bits='1152' is-struct='yes' visibility='default' id='5c0f9fee'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='arguments' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='type' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='map' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='combine' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='start' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='source' type-id='a1da129c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='radius' type-id='e024279b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='edge' type-id='ae459ad6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='padding' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='is_separable' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='is_red_black' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='reserved' type-id='c5c8f07d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_skeleton_plan_params' size-in-bits='576' is-struct='yes' visibility='default' id='61051a8a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='counts_transfers' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='reserved' type-id='c5d13f42' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_solver_params' size-in-bits='896' is-struct='yes' visibility='default' id='a450d222'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='tolerance' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='max_iterations' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='preconditioner' type-id='30a2e68d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='precondition' type-id='5414d981' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='add_extra' type-id='5414d981' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='wells' type-id='eaf67929' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='method' type-id='bcf62a2c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='restart' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='starts_from_x' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='reserved' type-id='81c40843' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_solver_result' size-in-bits='320' is-struct='yes' visibility='default' id='12dd723d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='outcome' type-id='e1d0185f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='half_steps' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='restarts' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='residual' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='history' type-id='a6370261' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='iterations' type-id='95e97e5e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_source' size-in-bits='896' is-struct='yes' visibility='default' id='1b3138a5'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='path' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='text' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='includes' type-id='a1da129d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='include_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='is_embedded' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='reserved' type-id='c5d13f42' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_step_info' size-in-bits='320' is-struct='yes' visibility='default' id='383f3d63'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='number' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='steps_per_pass' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='cells' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='bytes' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='plan' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_table_bounds' size-in-bits='192' is-struct='yes' visibility='default' id='fe968304'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='max_threads' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='min_blocks' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='force_blocks' type-id='9da381c4' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_table_params' size-in-bits='640' is-struct='yes' visibility='default' id='26f59577'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='architecture' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='prefix' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='layers' type-id='d2320b57' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='reserved' type-id='c5c8f07d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_team' size-in-bits='128' is-struct='yes' visibility='default' id='33b34619'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='functions' type-id='28b0dd52' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='handle' type-id='9da381c4' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_team_message' size-in-bits='192' is-struct='yes' visibility='default' id='8dcbef79'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='peer' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='sends' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='bytes' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_term' size-in-bits='192' is-struct='yes' visibility='default' id='3389f812'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='factor' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='field' type-id='6fd30aaa' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='level' type-id='95e97e5e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_timing' size-in-bits='576' is-struct='yes' visibility='default' id='f18fe20a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='count' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='total' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='mean' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='deviation' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='minimum' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='maximum' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='cells' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='bytes' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_view' size-in-bits='704' is-struct='yes' visibility='default' id='4d7daf71'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='data' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='kind' type-id='a2f11c3f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='device' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='type' type-id='a2f174b3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='axes' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='size' type-id='e9de369f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='stride' type-id='e9de369f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kw_wells_params' size-in-bits='896' is-struct='yes' visibility='default' id='fb033c88'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='count' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='block' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='segment_starts' type-id='1f526493' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='perforation_starts' type-id='1f526493' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='cells' type-id='1f526493' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='row_starts' type-id='1f526493' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='columns' type-id='1f526493' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='reserved' type-id='c5d13f42' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='MPI_Comm' type-id='31671d7c' id='0013bf71'/>
    <typedef-decl name='__int32_t' type-id='95e97e5e' id='33f57a65'/>
    <typedef-decl name='__int64_t' type-id='95e97e5f' id='0c9942d2'/>
    <typedef-decl name='__uint64_t' type-id='f0981eeb' id='8910171f'/>
    <typedef-decl name='__uint8_t' type-id='002ac4a6' id='c51d6389'/>
    <typedef-decl name='cl_command_queue' type-id='ffab62bb' id='a3400861'/>
    <typedef-decl name='cl_mem' type-id='4878dc77' id='977296f5'/>
    <typedef-decl name='int32_t' type-id='33f57a65' id='3ff5601b'/>
    <typedef-decl name='int64_t' type-id='0c9942d2' id='9da381c4'/>
    <typedef-decl name='kw_absent_backend' type-id='d1d224f2' id='0ab1b5dd'/>
    <typedef-decl name='kw_argument_info' type-id='bee9fbac' id='7e9d69b5'/>
    <typedef-decl name='kw_array_params' type-id='6206409c' id='c766628b'/>
    <typedef-decl name='kw_box' type-id='12793669' id='9172a75c'/>
    <typedef-decl name='kw_cells' type-id='fa76c0ed' id='f4eae2bc'/>
    <typedef-decl name='kw_checkpoint' type-id='67548c8e' id='29bb1689'/>
    <typedef-decl name='kw_checkpoint_note' type-id='46cc81e3' id='dbf35aae'/>
    <typedef-decl name='kw_checkpoint_params' type-id='d5a633e9' id='c281c040'/>
    <typedef-decl name='kw_choice' type-id='d7ec5e7b' id='9a864848'/>
    <typedef-decl name='kw_coarsening' type-id='ff800800' id='34c5c59c'/>
    <typedef-decl name='kw_context' type-id='94b4c6b3' id='2b765b92'/>
    <typedef-decl name='kw_context_params' type-id='7376ede2' id='95fb94d5'/>
    <typedef-decl name='kw_counters' type-id='09895175' id='90383b1a'/>
    <typedef-decl name='kw_declaration' type-id='8bb49614' id='49e862ed'/>
    <typedef-decl name='kw_device_info' type-id='09652a7b' id='f4194642'/>
    <typedef-decl name='kw_device_list' type-id='49e9efd7' id='460df276'/>
    <typedef-decl name='kw_device_type' type-id='14f47d76' id='cfa52c7a'/>
    <typedef-decl name='kw_edge' type-id='7dfd2312' id='ae459ad6'/>
    <typedef-decl name='kw_face' type-id='3b2c46ee' id='0d3bff42'/>
    <typedef-decl name='kw_field' type-id='8d785cec' id='7ada0fb5'/>
    <typedef-decl name='kw_field_info' type-id='862137f1' id='ceb5da9e'/>
    <typedef-decl name='kw_field_params' type-id='ac9a32cf' id='23b91f44'/>
    <typedef-decl name='kw_geometry' type-id='1464c410' id='aaedd763'/>
    <typedef-decl name='kw_grid' type-id='6e7ab930' id='65470eef'/>
    <typedef-decl name='kw_grid_params' type-id='5e0e411b' id='9d7ebe56'/>
    <typedef-decl name='kw_intent' type-id='0b07cfad' id='96ad6869'/>
    <typedef-decl name='kw_interpolation' type-id='e129f42f' id='80a8335b'/>
    <typedef-decl name='kw_job' type-id='5f8848b3' id='3502dfa2'/>
    <typedef-decl name='kw_job_kind' type-id='eb555049' id='0dabe68d'/>
    <typedef-decl name='kw_job_params' type-id='7d8f63e2' id='f7f842c5'/>
    <typedef-decl name='kw_job_progress' type-id='5272612f' id='8d97b1b8'/>
    <typedef-decl name='kw_job_start' type-id='cd4ef431' id='e96b1a6d'/>
    <typedef-decl name='kw_kernel' type-id='f118e025' id='57123c82'/>
    <typedef-decl name='kw_kernel_info' type-id='9767f84e' id='47b70483'/>
    <typedef-decl name='kw_language' type-id='eee957b9' id='ef88d3dd'/>
    <typedef-decl name='kw_layout' type-id='70c4fba6' id='dd7df121'/>
    <typedef-decl name='kw_lbm' type-id='653c904d' id='a559bc18'/>
    <typedef-decl name='kw_lbm_collision' type-id='de6c1863' id='20c4cd8f'/>
    <typedef-decl name='kw_lbm_face' type-id='71b896ff' id='d8b89ddc'/>
    <typedef-decl name='kw_lbm_face_kind' type-id='442623fb' id='e2af8b67'/>
    <typedef-decl name='kw_lbm_fault' type-id='e9dbc79a' id='6d7ab57f'/>
    <typedef-decl name='kw_lbm_heat' type-id='62c2a8b0' id='e9b65893'/>
    <typedef-decl name='kw_lbm_info' type-id='7ccf2d06' id='d7012d05'/>
    <typedef-decl name='kw_lbm_obstacle' type-id='415daa17' id='2a425b44'/>
    <typedef-decl name='kw_lbm_obstacle_info' type-id='e9e78f84' id='eb5a1219'/>
    <typedef-decl name='kw_lbm_params' type-id='e9fabfec' id='f01ffe53'/>
    <typedef-decl name='kw_lbm_shape' type-id='5e20d9ca' id='5c36ab26'/>
    <typedef-decl name='kw_lbm_source_params' type-id='fe79a69a' id='a41c2b13'/>
    <typedef-decl name='kw_lbm_streaming' type-id='e06e4a9f' id='7d1b6a1b'/>
    <typedef-decl name='kw_lbm_totals' type-id='9c91ccb1' id='f1174b8a'/>
    <typedef-decl name='kw_listing' type-id='477f9179' id='dbc827e5'/>
    <typedef-decl name='kw_log_level' type-id='7ef536ee' id='8386d592'/>
    <typedef-decl name='kw_matrix' type-id='f5081e59' id='ea3602de'/>
    <typedef-decl name='kw_matrix_params' type-id='50b49330' id='3cef7a59'/>
    <typedef-decl name='kw_memory' type-id='7d86d9c3' id='e5526ea4'/>
    <typedef-decl name='kw_memory_kind' type-id='b4facfcb' id='a2f11c3f'/>
    <typedef-decl name='kw_multigrid' type-id='055fd5a1' id='3f5d553c'/>
    <typedef-decl name='kw_multigrid_params' type-id='b1fd38e8' id='e3a1f97f'/>
    <typedef-decl name='kw_multigrid_result' type-id='d17a30e3' id='130a9518'/>
    <typedef-decl name='kw_native' type-id='5f22cd7b' id='ad3d3728'/>
    <typedef-decl name='kw_native_geometry' type-id='8258f97c' id='04e90701'/>
    <typedef-decl name='kw_native_info' type-id='9f319890' id='f13adf55'/>
    <typedef-decl name='kw_native_params' type-id='06dc995a' id='01563003'/>
    <typedef-decl name='kw_native_tune_params' type-id='6688923d' id='f1b80532'/>
    <typedef-decl name='kw_operation' type-id='6951f2e4' id='5051b4d8'/>
    <typedef-decl name='kw_order' type-id='c662a029' id='8c1c8ecd'/>
    <typedef-decl name='kw_points' type-id='3195ae7f' id='0e75e5a0'/>
    <typedef-decl name='kw_points_params' type-id='669d5646' id='9df8876b'/>
    <typedef-decl name='kw_preconditioner' type-id='c5e2710d' id='c0b69bda'/>
    <typedef-decl name='kw_preconditioner_info' type-id='b16661c6' id='4e56418b'/>
    <typedef-decl name='kw_preconditioner_kind' type-id='5a8902c1' id='44597555'/>
    <typedef-decl name='kw_preconditioner_params' type-id='9aaca7ac' id='de0dc4cd'/>
    <typedef-decl name='kw_progress' type-id='b72f83a3' id='3005dfb4'/>
    <typedef-decl name='kw_property' type-id='6c431589' id='a90b9812'/>
    <typedef-decl name='kw_property_kind' type-id='05eab451' id='c3eb0f7d'/>
    <typedef-decl name='kw_role' type-id='789c8803' id='715358ef'/>
    <typedef-decl name='kw_schedule' type-id='7f2a0056' id='33df83d2'/>
    <typedef-decl name='kw_setting_info' type-id='fb6935b1' id='a6d2aa62'/>
    <typedef-decl name='kw_settings' type-id='d511400d' id='1a07cb96'/>
    <typedef-decl name='kw_skeleton' type-id='51fb37f7' id='38bca9c4'/>
    <typedef-decl name='kw_skeleton_params' type-id='5c0f9fee' id='9e695c37'/>
    <typedef-decl name='kw_skeleton_plan_params' type-id='61051a8a' id='e6ea5b49'/>
    <typedef-decl name='kw_solver' type-id='0a3b69f3' id='2b05f37c'/>
    <typedef-decl name='kw_solver_method' type-id='fa02cfd0' id='bcf62a2c'/>
    <typedef-decl name='kw_solver_operator' type-id='5231802e' id='5414d981'/>
    <typedef-decl name='kw_solver_outcome' type-id='cd0d1053' id='e1d0185f'/>
    <typedef-decl name='kw_solver_params' type-id='a450d222' id='caf8efbf'/>
    <typedef-decl name='kw_solver_result' type-id='12dd723d' id='d09e7658'/>
    <typedef-decl name='kw_source' type-id='1b3138a5' id='c4703d8e'/>
    <typedef-decl name='kw_status' type-id='d59012c1' id='ba7cd31d'/>
    <typedef-decl name='kw_step' type-id='4dd59922' id='23f49109'/>
    <typedef-decl name='kw_step_info' type-id='383f3d63' id='c0bc885a'/>
    <typedef-decl name='kw_table_bounds' type-id='fe968304' id='ea4071d7'/>
    <typedef-decl name='kw_table_params' type-id='26f59577' id='1b26720c'/>
    <typedef-decl name='kw_team' type-id='33b34619' id='b3ac90c2'/>
    <typedef-decl name='kw_team_message' type-id='8dcbef79' id='d8598e86'/>
    <typedef-decl name='kw_term' type-id='3389f812' id='b3862ce9'/>
    <typedef-decl name='kw_timing' type-id='f18fe20a' id='301411c5'/>
    <typedef-decl name='kw_type' type-id='fbbb022f' id='a2f174b3'/>
    <typedef-decl name='kw_view' type-id='4d7daf71' id='a3c60afe'/>
    <typedef-decl name='kw_wells' type-id='2c606a81' id='26866d70'/>
    <typedef-decl name='kw_wells_params' type-id='fb033c88' id='57c8855b'/>
    <typedef-decl name='size_t' type-id='f0981eeb' id='b59d7dce'/>
    <typedef-decl name='uint64_t' type-id='8910171f' id='9c313c2d'/>
    <typedef-decl name='uint8_t' type-id='c51d6389' id='b96825af'/>
    <array-type-def dimensions='1' type-id='9c313c2d' size-in-bits='128' id='c1c22e6c'>
      <subrange length='2' type-id='f0981eeb' id='52efc4ef'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='9c313c2d' size-in-bits='192' id='c5bff621'>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='9c313c2d' size-in-bits='320' id='81c40843'>
      <subrange length='5' type-id='f0981eeb' id='53010e10'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='9c313c2d' size-in-bits='384' id='81cc5708'>
      <subrange length='6' type-id='f0981eeb' id='52fa524b'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='9c313c2d' size-in-bits='448' id='c5c8f07d'>
      <subrange length='7' type-id='f0981eeb' id='16fc326e'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='9c313c2d' size-in-bits='512' id='c5d13f42'>
      <subrange length='8' type-id='f0981eeb' id='56e0c0b1'/>
    </array-type-def>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='9cac1fee'/>
    <type-decl name='unsigned char' size-in-bits='8' id='002ac4a6'/>
    <type-decl name='unsigned int' size-in-bits='32' id='f0981eec'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eeb'/>
    <array-type-def dimensions='1' type-id='eaa32e2f' size-in-bits='512' id='2095f7e3'>
      <subrange length='8' type-id='f0981eeb' id='56e0c0b1'/>
    </array-type-def>
    <pointer-type-def type-id='20f43441' size-in-bits='64' id='075513f9'/>
    <pointer-type-def type-id='075513f9' size-in-bits='64' id='5dee3529'/>
    <pointer-type-def type-id='d42c2e2b' size-in-bits='64' id='ffab62bb'/>
    <pointer-type-def type-id='15abe9ef' size-in-bits='64' id='4878dc77'/>
    <pointer-type-def type-id='4e687eec' size-in-bits='64' id='992a17fe'/>
    <pointer-type-def type-id='9b3b543e' size-in-bits='64' id='0bec2760'/>
    <pointer-type-def type-id='a84c031d' size-in-bits='64' id='26a90f95'/>
    <pointer-type-def type-id='26a90f95' size-in-bits='64' id='9b23c9ad'/>
    <pointer-type-def type-id='a3400861' size-in-bits='64' id='4d3a5a5a'/>
    <pointer-type-def type-id='977296f5' size-in-bits='64' id='dd5ce212'/>
    <pointer-type-def type-id='693ecfa6' size-in-bits='64' id='31671d7c'/>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <pointer-type-def type-id='403dbc71' size-in-bits='64' id='e5f872ed'/>
    <pointer-type-def type-id='1c14956f' size-in-bits='64' id='8839520b'/>
    <qualified-type-def type-id='80f4b756' const='yes' id='b99c00c9'/>
    <pointer-type-def type-id='b99c00c9' size-in-bits='64' id='13956559'/>
    <pointer-type-def type-id='80f4b756' size-in-bits='64' id='7d3cd834'/>
    <qualified-type-def type-id='977296f5' const='yes' id='8bb33825'/>
    <pointer-type-def type-id='8bb33825' size-in-bits='64' id='fa213f9d'/>
    <qualified-type-def type-id='a0eb0f08' const='yes' id='c80c3491'/>
    <pointer-type-def type-id='c80c3491' size-in-bits='64' id='a6370261'/>
    <qualified-type-def type-id='95e97e5e' const='yes' id='2448a865'/>
    <pointer-type-def type-id='2448a865' size-in-bits='64' id='6d60f45d'/>
    <qualified-type-def type-id='3ff5601b' const='yes' id='922df12b'/>
    <pointer-type-def type-id='922df12b' size-in-bits='64' id='1f526493'/>
    <qualified-type-def type-id='9da381c4' const='yes' id='f07b7694'/>
    <pointer-type-def type-id='f07b7694' size-in-bits='64' id='505bed1a'/>
    <pointer-type-def type-id='944c5343' size-in-bits='64' id='d090ded7'/>
    <qualified-type-def type-id='0ab1b5dd' const='yes' id='0144706d'/>
    <pointer-type-def type-id='0144706d' size-in-bits='64' id='45bcbfc5'/>
    <pointer-type-def type-id='a155c6e1' size-in-bits='64' id='9a56344d'/>
    <qualified-type-def type-id='7e9d69b5' const='yes' id='08a8e805'/>
    <pointer-type-def type-id='08a8e805' size-in-bits='64' id='d0e581fd'/>
    <pointer-type-def type-id='60e6adad' size-in-bits='64' id='088b9441'/>
    <qualified-type-def type-id='c766628b' const='yes' id='468a7adb'/>
    <pointer-type-def type-id='468a7adb' size-in-bits='64' id='fcff8963'/>
    <qualified-type-def type-id='9172a75c' const='yes' id='3904aecc'/>
    <pointer-type-def type-id='3904aecc' size-in-bits='64' id='a85f5412'/>
    <qualified-type-def type-id='dbf35aae' const='yes' id='a659d0fe'/>
    <pointer-type-def type-id='a659d0fe' size-in-bits='64' id='b363bdbc'/>
    <qualified-type-def type-id='c281c040' const='yes' id='fa0a5610'/>
    <pointer-type-def type-id='fa0a5610' size-in-bits='64' id='d845bd4e'/>
    <qualified-type-def type-id='9a864848' const='yes' id='b6e0e9b8'/>
    <pointer-type-def type-id='b6e0e9b8' size-in-bits='64' id='760fb0d6'/>
    <qualified-type-def type-id='2b765b92' const='yes' id='afe53542'/>
    <pointer-type-def type-id='afe53542' size-in-bits='64' id='4dd312b8'/>
    <qualified-type-def type-id='95fb94d5' const='yes' id='fcc38125'/>
    <pointer-type-def type-id='fcc38125' size-in-bits='64' id='f6c42a9d'/>
    <qualified-type-def type-id='90383b1a' const='yes' id='51a04c0a'/>
    <pointer-type-def type-id='51a04c0a' size-in-bits='64' id='9f57d660'/>
    <pointer-type-def type-id='2ed12e66' size-in-bits='64' id='cb504b28'/>
    <qualified-type-def type-id='f4194642' const='yes' id='c5fa6492'/>
    <pointer-type-def type-id='c5fa6492' size-in-bits='64' id='612c8da8'/>
    <pointer-type-def type-id='2bdc76de' size-in-bits='64' id='20dcae50'/>
    <pointer-type-def type-id='8218cad4' size-in-bits='64' id='e5a9d246'/>
    <qualified-type-def type-id='460df276' const='yes' id='1e52dc46'/>
    <pointer-type-def type-id='1e52dc46' size-in-bits='64' id='2870fe04'/>
    <qualified-type-def type-id='ae459ad6' const='yes' id='ebf16b06'/>
    <pointer-type-def type-id='ebf16b06' size-in-bits='64' id='990bb644'/>
    <qualified-type-def type-id='7ada0fb5' const='yes' id='08db2905'/>
    <pointer-type-def type-id='08db2905' size-in-bits='64' id='2001d4fd'/>
    <qualified-type-def type-id='ceb5da9e' const='yes' id='d76004ee'/>
    <pointer-type-def type-id='d76004ee' size-in-bits='64' id='d027808c'/>
    <pointer-type-def type-id='ac61f21d' size-in-bits='64' id='983c6f79'/>
    <qualified-type-def type-id='23b91f44' const='yes' id='d3431ef4'/>
    <pointer-type-def type-id='d3431ef4' size-in-bits='64' id='70a9977a'/>
    <qualified-type-def type-id='aaedd763' const='yes' id='617805f3'/>
    <pointer-type-def type-id='617805f3' size-in-bits='64' id='48f1349b'/>
    <pointer-type-def type-id='3dcf77b0' size-in-bits='64' id='4904f41a'/>
    <qualified-type-def type-id='65470eef' const='yes' id='057d76bf'/>
    <pointer-type-def type-id='057d76bf' size-in-bits='64' id='3981ac8f'/>
    <qualified-type-def type-id='9d7ebe56' const='yes' id='d2186486'/>
    <pointer-type-def type-id='d2186486' size-in-bits='64' id='68667ac4'/>
    <qualified-type-def type-id='f7f842c5' const='yes' id='b43d1375'/>
    <pointer-type-def type-id='b43d1375' size-in-bits='64' id='1b257e8d'/>
    <qualified-type-def type-id='8d97b1b8' const='yes' id='3d0640a8'/>
    <pointer-type-def type-id='3d0640a8' size-in-bits='64' id='92d78ca6'/>
    <qualified-type-def type-id='57123c82' const='yes' id='56d2b512'/>
    <pointer-type-def type-id='56d2b512' size-in-bits='64' id='e5b34728'/>
    <qualified-type-def type-id='47b70483' const='yes' id='12e21893'/>
    <pointer-type-def type-id='12e21893' size-in-bits='64' id='72eceb3b'/>
    <pointer-type-def type-id='72eceb3b' size-in-bits='64' id='fbf60bc3'/>
    <qualified-type-def type-id='dd7df121' const='yes' id='3875f8b1'/>
    <pointer-type-def type-id='3875f8b1' size-in-bits='64' id='7cb65c01'/>
    <pointer-type-def type-id='7db0ed4a' size-in-bits='64' id='1628118c'/>
    <qualified-type-def type-id='a559bc18' const='yes' id='6ced88e8'/>
    <pointer-type-def type-id='6ced88e8' size-in-bits='64' id='3bee4966'/>
    <qualified-type-def type-id='e9b65893' const='yes' id='20cd4083'/>
    <pointer-type-def type-id='20cd4083' size-in-bits='64' id='4c1cca0b'/>
    <qualified-type-def type-id='d7012d05' const='yes' id='66871c15'/>
    <pointer-type-def type-id='66871c15' size-in-bits='64' id='a5b1772d'/>
    <pointer-type-def type-id='ae257109' size-in-bits='64' id='87ac56fd'/>
    <qualified-type-def type-id='2a425b44' const='yes' id='435413d4'/>
    <pointer-type-def type-id='435413d4' size-in-bits='64' id='fb5b78da'/>
    <qualified-type-def type-id='eb5a1219' const='yes' id='0a2eb029'/>
    <pointer-type-def type-id='0a2eb029' size-in-bits='64' id='0a7f14b9'/>
    <pointer-type-def type-id='fa1192a7' size-in-bits='64' id='59e931f3'/>
    <qualified-type-def type-id='f01ffe53' const='yes' id='460342c3'/>
    <pointer-type-def type-id='460342c3' size-in-bits='64' id='202254cb'/>
    <qualified-type-def type-id='a41c2b13' const='yes' id='ca681823'/>
    <pointer-type-def type-id='ca681823' size-in-bits='64' id='aaddd62b'/>
    <qualified-type-def type-id='3cef7a59' const='yes' id='a1681cc9'/>
    <pointer-type-def type-id='a1681cc9' size-in-bits='64' id='f9e57959'/>
    <qualified-type-def type-id='e5526ea4' const='yes' id='215bfd94'/>
    <pointer-type-def type-id='215bfd94' size-in-bits='64' id='41d0721a'/>
    <qualified-type-def type-id='e3a1f97f' const='yes' id='cebc668f'/>
    <pointer-type-def type-id='cebc668f' size-in-bits='64' id='179595bf'/>
    <qualified-type-def type-id='130a9518' const='yes' id='822ae008'/>
    <pointer-type-def type-id='822ae008' size-in-bits='64' id='0b7ed586'/>
    <pointer-type-def type-id='0b7ed586' size-in-bits='64' id='c4aa5dc4'/>
    <qualified-type-def type-id='04e90701' const='yes' id='7f4b7611'/>
    <pointer-type-def type-id='7f4b7611' size-in-bits='64' id='9ecb1ee1'/>
    <qualified-type-def type-id='f13adf55' const='yes' id='f9dbef85'/>
    <pointer-type-def type-id='f9dbef85' size-in-bits='64' id='043a507d'/>
    <pointer-type-def type-id='043a507d' size-in-bits='64' id='fecc78f5'/>
    <qualified-type-def type-id='01563003' const='yes' id='018ac4d3'/>
    <pointer-type-def type-id='018ac4d3' size-in-bits='64' id='667413fb'/>
    <qualified-type-def type-id='f1b80532' const='yes' id='10cad402'/>
    <pointer-type-def type-id='10cad402' size-in-bits='64' id='974bfaf8'/>
    <qualified-type-def type-id='9df8876b' const='yes' id='d5aff35b'/>
    <pointer-type-def type-id='d5aff35b' size-in-bits='64' id='d4fc3ae3'/>
    <qualified-type-def type-id='c0b69bda' const='yes' id='d2407f4a'/>
    <pointer-type-def type-id='d2407f4a' size-in-bits='64' id='5b888420'/>
    <qualified-type-def type-id='4e56418b' const='yes' id='d0ed3ffb'/>
    <pointer-type-def type-id='d0ed3ffb' size-in-bits='64' id='b67b7603'/>
    <pointer-type-def type-id='f3163c6d' size-in-bits='64' id='992370f9'/>
    <qualified-type-def type-id='de0dc4cd' const='yes' id='ab62601d'/>
    <pointer-type-def type-id='ab62601d' size-in-bits='64' id='02dd7695'/>
    <qualified-type-def type-id='3005dfb4' const='yes' id='fae4a704'/>
    <pointer-type-def type-id='fae4a704' size-in-bits='64' id='23f32d6a'/>
    <qualified-type-def type-id='a90b9812' const='yes' id='81d3bf42'/>
    <pointer-type-def type-id='81d3bf42' size-in-bits='64' id='c85650b8'/>
    <pointer-type-def type-id='8fdee993' size-in-bits='64' id='b5a49dbf'/>
    <qualified-type-def type-id='a6d2aa62' const='yes' id='51ebb752'/>
    <pointer-type-def type-id='51ebb752' size-in-bits='64' id='6e11d1e8'/>
    <pointer-type-def type-id='fbb50169' size-in-bits='64' id='311cc035'/>
    <qualified-type-def type-id='1a07cb96' const='yes' id='43912346'/>
    <pointer-type-def type-id='43912346' size-in-bits='64' id='c97ac304'/>
    <pointer-type-def type-id='231febfa' size-in-bits='64' id='c35fb724'/>
    <qualified-type-def type-id='9e695c37' const='yes' id='9b8cec87'/>
    <pointer-type-def type-id='9b8cec87' size-in-bits='64' id='8bd89457'/>
    <qualified-type-def type-id='e6ea5b49' const='yes' id='b1ec0779'/>
    <pointer-type-def type-id='b1ec0779' size-in-bits='64' id='698f87a9'/>
    <qualified-type-def type-id='caf8efbf' const='yes' id='57eb0a2f'/>
    <pointer-type-def type-id='57eb0a2f' size-in-bits='64' id='6c00c5df'/>
    <qualified-type-def type-id='d09e7658' const='yes' id='1e8467a8'/>
    <pointer-type-def type-id='1e8467a8' size-in-bits='64' id='8c6ef1a6'/>
    <pointer-type-def type-id='8c6ef1a6' size-in-bits='64' id='9ea63f64'/>
    <qualified-type-def type-id='1b3138a5' const='yes' id='8f0ab45e'/>
    <qualified-type-def type-id='c4703d8e' const='yes' id='8f0ab45f'/>
    <pointer-type-def type-id='8f0ab45e' size-in-bits='64' id='a1da129d'/>
    <pointer-type-def type-id='8f0ab45f' size-in-bits='64' id='a1da129c'/>
    <qualified-type-def type-id='a1da129c' const='yes' id='7b53f987'/>
    <pointer-type-def type-id='7b53f987' size-in-bits='64' id='d2320b57'/>
    <qualified-type-def type-id='c0bc885a' const='yes' id='57c847aa'/>
    <pointer-type-def type-id='57c847aa' size-in-bits='64' id='b0488e80'/>
    <pointer-type-def type-id='b0488e80' size-in-bits='64' id='2c38959e'/>
    <qualified-type-def type-id='1b26720c' const='yes' id='51c7899c'/>
    <pointer-type-def type-id='51c7899c' size-in-bits='64' id='731dc982'/>
    <qualified-type-def type-id='e444200f' const='yes' id='75d7c88c'/>
    <pointer-type-def type-id='75d7c88c' size-in-bits='64' id='28b0dd52'/>
    <qualified-type-def type-id='d8598e86' const='yes' id='67765ab6'/>
    <pointer-type-def type-id='67765ab6' size-in-bits='64' id='7b50a394'/>
    <qualified-type-def type-id='b3862ce9' const='yes' id='71102a59'/>
    <pointer-type-def type-id='71102a59' size-in-bits='64' id='6f72d309'/>
    <qualified-type-def type-id='301411c5' const='yes' id='6298fed5'/>
    <pointer-type-def type-id='6298fed5' size-in-bits='64' id='35d96b6d'/>
    <pointer-type-def type-id='35d96b6d' size-in-bits='64' id='0c43e0c5'/>
    <qualified-type-def type-id='a3c60afe' const='yes' id='65d73bae'/>
    <pointer-type-def type-id='65d73bae' size-in-bits='64' id='d5d2b0cc'/>
    <pointer-type-def type-id='d5d2b0cc' size-in-bits='64' id='80ac7a12'/>
    <qualified-type-def type-id='57c8855b' const='yes' id='c7c15f4b'/>
    <pointer-type-def type-id='c7c15f4b' size-in-bits='64' id='d66925b3'/>
    <qualified-type-def type-id='b96825af' const='yes' id='2b61797f'/>
    <pointer-type-def type-id='2b61797f' size-in-bits='64' id='9f7200cf'/>
    <pointer-type-def type-id='18cf3013' size-in-bits='64' id='7ddf720f'/>
    <pointer-type-def type-id='a0eb0f08' size-in-bits='64' id='7408d286'/>
    <pointer-type-def type-id='7408d286' size-in-bits='64' id='55e3a4c4'/>
    <pointer-type-def type-id='d9476140' size-in-bits='64' id='441468ea'/>
    <pointer-type-def type-id='9da381c4' size-in-bits='64' id='cb785ebf'/>
    <pointer-type-def type-id='f4eae2bc' size-in-bits='64' id='55cee8bd'/>
    <pointer-type-def type-id='55cee8bd' size-in-bits='64' id='abb825b5'/>
    <pointer-type-def type-id='29bb1689' size-in-bits='64' id='bf8e5024'/>
    <pointer-type-def type-id='bf8e5024' size-in-bits='64' id='9b08060a'/>
    <pointer-type-def type-id='2b765b92' size-in-bits='64' id='75dcc2c3'/>
    <pointer-type-def type-id='fd93765c' size-in-bits='64' id='dc73bfee'/>
    <pointer-type-def type-id='75dcc2c3' size-in-bits='64' id='7386d4cb'/>
    <pointer-type-def type-id='49e862ed' size-in-bits='64' id='2a929eb2'/>
    <pointer-type-def type-id='460df276' size-in-bits='64' id='f8dbeb1f'/>
    <pointer-type-def type-id='f8dbeb1f' size-in-bits='64' id='f733446f'/>
    <pointer-type-def type-id='7ada0fb5' size-in-bits='64' id='6fd30aaa'/>
    <pointer-type-def type-id='79b60c21' size-in-bits='64' id='f6f75dd5'/>
    <qualified-type-def type-id='6fd30aaa' const='yes' id='4fa4b5f5'/>
    <pointer-type-def type-id='4fa4b5f5' size-in-bits='64' id='3f4a4e0d'/>
    <pointer-type-def type-id='6fd30aaa' size-in-bits='64' id='89398780'/>
    <pointer-type-def type-id='65470eef' size-in-bits='64' id='58ac4c86'/>
    <pointer-type-def type-id='58ac4c86' size-in-bits='64' id='433cb2c4'/>
    <pointer-type-def type-id='3502dfa2' size-in-bits='64' id='f8878493'/>
    <pointer-type-def type-id='f8878493' size-in-bits='64' id='f655ef3b'/>
    <pointer-type-def type-id='57123c82' size-in-bits='64' id='a7d45bf5'/>
    <pointer-type-def type-id='bd85ad8c' size-in-bits='64' id='a4ad2e66'/>
    <pointer-type-def type-id='f9ec7335' size-in-bits='64' id='670e0881'/>
    <pointer-type-def type-id='a7d45bf5' size-in-bits='64' id='124ca00d'/>
    <pointer-type-def type-id='a559bc18' size-in-bits='64' id='ce4a867d'/>
    <pointer-type-def type-id='ce4a867d' size-in-bits='64' id='16517af5'/>
    <pointer-type-def type-id='6d7ab57f' size-in-bits='64' id='d6fb30e8'/>
    <pointer-type-def type-id='f1174b8a' size-in-bits='64' id='95660c79'/>
    <pointer-type-def type-id='ea3602de' size-in-bits='64' id='40359c61'/>
    <pointer-type-def type-id='40359c61' size-in-bits='64' id='5f650a11'/>
    <pointer-type-def type-id='3f5d553c' size-in-bits='64' id='d0522229'/>
    <pointer-type-def type-id='d0522229' size-in-bits='64' id='f44b8ab9'/>
    <pointer-type-def type-id='ad3d3728' size-in-bits='64' id='67f35dcb'/>
    <pointer-type-def type-id='67f35dcb' size-in-bits='64' id='851cc933'/>
    <pointer-type-def type-id='0e75e5a0' size-in-bits='64' id='4546a867'/>
    <pointer-type-def type-id='4546a867' size-in-bits='64' id='5b3af137'/>
    <pointer-type-def type-id='c0b69bda' size-in-bits='64' id='30a2e68d'/>
    <pointer-type-def type-id='30a2e68d' size-in-bits='64' id='377118e5'/>
    <pointer-type-def type-id='1a07cb96' size-in-bits='64' id='60c005cd'/>
    <pointer-type-def type-id='0dce9f9a' size-in-bits='64' id='1715c9b4'/>
    <pointer-type-def type-id='60c005cd' size-in-bits='64' id='35494aa5'/>
    <pointer-type-def type-id='38bca9c4' size-in-bits='64' id='3262978f'/>
    <pointer-type-def type-id='3262978f' size-in-bits='64' id='f634b8bf'/>
    <pointer-type-def type-id='2b05f37c' size-in-bits='64' id='e8fec143'/>
    <pointer-type-def type-id='e8fec143' size-in-bits='64' id='320a784b'/>
    <pointer-type-def type-id='23f49109' size-in-bits='64' id='7ca3df60'/>
    <pointer-type-def type-id='dc602929' size-in-bits='64' id='e3ce793d'/>
    <pointer-type-def type-id='7ca3df60' size-in-bits='64' id='7ff8817e'/>
    <pointer-type-def type-id='ea4071d7' size-in-bits='64' id='52a72472'/>
    <pointer-type-def type-id='a2f174b3' size-in-bits='64' id='0bbc355e'/>
    <pointer-type-def type-id='26866d70' size-in-bits='64' id='eaf67929'/>
    <pointer-type-def type-id='eaf67929' size-in-bits='64' id='e5007fb9'/>
    <pointer-type-def type-id='b59d7dce' size-in-bits='64' id='78c01427'/>
    <pointer-type-def type-id='0ebd40c8' size-in-bits='64' id='17607cc2'/>
    <pointer-type-def type-id='16b6839a' size-in-bits='64' id='e383dad4'/>
    <pointer-type-def type-id='00763ad0' size-in-bits='64' id='9c84cfca'/>
    <pointer-type-def type-id='1e50a58c' size-in-bits='64' id='30bf36b6'/>
    <pointer-type-def type-id='00ff9cf9' size-in-bits='64' id='ee750ffd'/>
    <pointer-type-def type-id='80d53b92' size-in-bits='64' id='07ec6ca4'/>
    <pointer-type-def type-id='59b6dc07' size-in-bits='64' id='2c12cbf3'/>
    <pointer-type-def type-id='15102adf' size-in-bits='64' id='864f3113'/>
    <pointer-type-def type-id='95994639' size-in-bits='64' id='1f613185'/>
    <pointer-type-def type-id='b4099808' size-in-bits='64' id='d164627a'/>
    <pointer-type-def type-id='f98e95f6' size-in-bits='64' id='aaf79488'/>
    <pointer-type-def type-id='77e785ba' size-in-bits='64' id='cd90a6e4'/>
    <pointer-type-def type-id='0debf25a' size-in-bits='64' id='385ce63c'/>
    <pointer-type-def type-id='4cce0030' size-in-bits='64' id='5880c952'/>
    <pointer-type-def type-id='90ff8cb6' size-in-bits='64' id='15313db8'/>
    <pointer-type-def type-id='113e548f' size-in-bits='64' id='2163aff3'/>
    <pointer-type-def type-id='07ad4bd3' size-in-bits='64' id='f1bc15b7'/>
    <pointer-type-def type-id='f7d0b35d' size-in-bits='64' id='6cdc6f39'/>
    <pointer-type-def type-id='f0f44a04' size-in-bits='64' id='572324de'/>
    <pointer-type-def type-id='9d97b2fc' size-in-bits='64' id='5e3950ae'/>
    <pointer-type-def type-id='b0fd09f2' size-in-bits='64' id='0f141a1c'/>
    <pointer-type-def type-id='f4ccf962' size-in-bits='64' id='173991d4'/>
    <pointer-type-def type-id='e130d84b' size-in-bits='64' id='2a86280f'/>
    <pointer-type-def type-id='29fb321d' size-in-bits='64' id='c4e191a9'/>
    <pointer-type-def type-id='4bd51965' size-in-bits='64' id='3311eaa1'/>
    <pointer-type-def type-id='ee49197c' size-in-bits='64' id='ddfd38ee'/>
    <pointer-type-def type-id='3ac37d14' size-in-bits='64' id='353699a6'/>
    <pointer-type-def type-id='269b6390' size-in-bits='64' id='391afaba'/>
    <pointer-type-def type-id='ac772686' size-in-bits='64' id='523d8940'/>
    <pointer-type-def type-id='5f6c097a' size-in-bits='64' id='6c2a26cc'/>
    <pointer-type-def type-id='67fb521d' size-in-bits='64' id='081c1611'/>
    <pointer-type-def type-id='983660b2' size-in-bits='64' id='45ec3064'/>
    <pointer-type-def type-id='fa9e2676' size-in-bits='64' id='7ba7b1d8'/>
    <pointer-type-def type-id='f43fd2c4' size-in-bits='64' id='0cf29e5e'/>
    <pointer-type-def type-id='d00313af' size-in-bits='64' id='98f9d53b'/>
    <pointer-type-def type-id='60376d23' size-in-bits='64' id='727d74c7'/>
    <pointer-type-def type-id='91661314' size-in-bits='64' id='01d3b4ee'/>
    <pointer-type-def type-id='580661a7' size-in-bits='64' id='997502cb'/>
    <pointer-type-def type-id='339657eb' size-in-bits='64' id='c3e1ec77'/>
    <pointer-type-def type-id='ca26feae' size-in-bits='64' id='fc266b80'/>
    <pointer-type-def type-id='9552a00c' size-in-bits='64' id='3397dec6'/>
    <pointer-type-def type-id='553a4c16' size-in-bits='64' id='0bc16638'/>
    <pointer-type-def type-id='9ca71af8' size-in-bits='64' id='6dac3682'/>
    <pointer-type-def type-id='c55bcd4d' size-in-bits='64' id='517077c1'/>
    <pointer-type-def type-id='2e8d181a' size-in-bits='64' id='2a33017c'/>
    <pointer-type-def type-id='14616001' size-in-bits='64' id='992594ad'/>
    <pointer-type-def type-id='1111af53' size-in-bits='64' id='8b3af797'/>
    <pointer-type-def type-id='272de629' size-in-bits='64' id='5afa1ead'/>
    <pointer-type-def type-id='e4b6efdf' size-in-bits='64' id='a94d938b'/>
    <pointer-type-def type-id='6a9ee742' size-in-bits='64' id='d8865554'/>
    <pointer-type-def type-id='e235cd5b' size-in-bits='64' id='3d5944a7'/>
    <pointer-type-def type-id='abc26fc3' size-in-bits='64' id='36ee15a7'/>
    <pointer-type-def type-id='afbf9c34' size-in-bits='64' id='3b7a9426'/>
    <pointer-type-def type-id='fb9c22a7' size-in-bits='64' id='148d8cfb'/>
    <pointer-type-def type-id='20e2a820' size-in-bits='64' id='9228402a'/>
    <pointer-type-def type-id='6450f672' size-in-bits='64' id='5727a3d4'/>
    <pointer-type-def type-id='dc4c58fe' size-in-bits='64' id='e23b6ef0'/>
    <pointer-type-def type-id='8fc2245a' size-in-bits='64' id='4626073c'/>
    <pointer-type-def type-id='10257511' size-in-bits='64' id='ae25820d'/>
    <pointer-type-def type-id='ae73290b' size-in-bits='64' id='3be567cf'/>
    <pointer-type-def type-id='9f3db395' size-in-bits='64' id='68454ff1'/>
    <pointer-type-def type-id='94348c8a' size-in-bits='64' id='fc5df67c'/>
    <pointer-type-def type-id='f0f2b39b' size-in-bits='64' id='d969f0ef'/>
    <pointer-type-def type-id='89ddaa36' size-in-bits='64' id='282080e0'/>
    <pointer-type-def type-id='086173ff' size-in-bits='64' id='16ff8ddb'/>
    <pointer-type-def type-id='8d27bf46' size-in-bits='64' id='80633928'/>
    <pointer-type-def type-id='7ff7b7f6' size-in-bits='64' id='0cac6198'/>
    <pointer-type-def type-id='de58e78a' size-in-bits='64' id='08f98694'/>
    <pointer-type-def type-id='f891055d' size-in-bits='64' id='958db069'/>
    <pointer-type-def type-id='462fb240' size-in-bits='64' id='b2bea572'/>
    <pointer-type-def type-id='f17f375c' size-in-bits='64' id='584b8386'/>
    <pointer-type-def type-id='794217a7' size-in-bits='64' id='6fcf575b'/>
    <pointer-type-def type-id='6696b15c' size-in-bits='64' id='3538c516'/>
    <pointer-type-def type-id='53ff83e2' size-in-bits='64' id='71ada0ac'/>
    <pointer-type-def type-id='d2036e66' size-in-bits='64' id='46347ce0'/>
    <pointer-type-def type-id='02648d8e' size-in-bits='64' id='014525f0'/>
    <pointer-type-def type-id='3b4eceb2' size-in-bits='64' id='e7ce6594'/>
    <pointer-type-def type-id='ce1e0088' size-in-bits='64' id='b451af7a'/>
    <pointer-type-def type-id='07c3a767' size-in-bits='64' id='ebdec513'/>
    <pointer-type-def type-id='a49e636a' size-in-bits='64' id='16bd4d3c'/>
    <pointer-type-def type-id='97e816e5' size-in-bits='64' id='65e9b4e1'/>
    <pointer-type-def type-id='c4976a12' size-in-bits='64' id='c5928d2c'/>
    <pointer-type-def type-id='c5b61198' size-in-bits='64' id='20cec3b2'/>
    <pointer-type-def type-id='337f9379' size-in-bits='64' id='f9a43225'/>
    <pointer-type-def type-id='1414e223' size-in-bits='64' id='ed0d720f'/>
    <pointer-type-def type-id='37544f2e' size-in-bits='64' id='69e2ad18'/>
    <pointer-type-def type-id='b4bd0be4' size-in-bits='64' id='e82be6a6'/>
    <pointer-type-def type-id='3953ebc4' size-in-bits='64' id='9379d296'/>
    <pointer-type-def type-id='6c5ab4d1' size-in-bits='64' id='55221fe5'/>
    <pointer-type-def type-id='62e64dc1' size-in-bits='64' id='ec4de515'/>
    <pointer-type-def type-id='d243c86a' size-in-bits='64' id='fe378e3c'/>
    <pointer-type-def type-id='02757125' size-in-bits='64' id='477a0f19'/>
    <pointer-type-def type-id='7bd56248' size-in-bits='64' id='efe02192'/>
    <pointer-type-def type-id='ffc133c1' size-in-bits='64' id='a33e7515'/>
    <pointer-type-def type-id='1b6c38c8' size-in-bits='64' id='f79be73a'/>
    <pointer-type-def type-id='d605b081' size-in-bits='64' id='3898d98d'/>
    <pointer-type-def type-id='30ef812f' size-in-bits='64' id='b4f70a5b'/>
    <pointer-type-def type-id='f4afa354' size-in-bits='64' id='62a0a93e'/>
    <pointer-type-def type-id='5c3af060' size-in-bits='64' id='54d26f22'/>
    <pointer-type-def type-id='883fc4c8' size-in-bits='64' id='2d090992'/>
    <pointer-type-def type-id='dbc8ca98' size-in-bits='64' id='76ea7252'/>
    <pointer-type-def type-id='98ad1802' size-in-bits='64' id='106fb194'/>
    <pointer-type-def type-id='8b795af3' size-in-bits='64' id='a2157637'/>
    <pointer-type-def type-id='d11a9d9a' size-in-bits='64' id='19a20ae4'/>
    <pointer-type-def type-id='42e13eb3' size-in-bits='64' id='9ce6163f'/>
    <pointer-type-def type-id='5784705a' size-in-bits='64' id='3ce8acec'/>
    <pointer-type-def type-id='50749638' size-in-bits='64' id='56de4d62'/>
    <pointer-type-def type-id='fa3e8e9e' size-in-bits='64' id='d47fd200'/>
    <pointer-type-def type-id='f60b457b' size-in-bits='64' id='7586df2f'/>
    <pointer-type-def type-id='7c6ad98c' size-in-bits='64' id='a50cc716'/>
    <pointer-type-def type-id='20729608' size-in-bits='64' id='88641192'/>
    <pointer-type-def type-id='58e72969' size-in-bits='64' id='a14523ad'/>
    <pointer-type-def type-id='fbdc405c' size-in-bits='64' id='a47a5dee'/>
    <pointer-type-def type-id='67fd9dd9' size-in-bits='64' id='cfec1575'/>
    <pointer-type-def type-id='a37ad504' size-in-bits='64' id='66e05c06'/>
    <pointer-type-def type-id='7116414d' size-in-bits='64' id='04055691'/>
    <pointer-type-def type-id='26eec5c2' size-in-bits='64' id='16e84e8c'/>
    <pointer-type-def type-id='cba6bcce' size-in-bits='64' id='630d5230'/>
    <pointer-type-def type-id='7b54b2ed' size-in-bits='64' id='7468dc81'/>
    <pointer-type-def type-id='7d73d379' size-in-bits='64' id='9d06702d'/>
    <pointer-type-def type-id='bbf104ed' size-in-bits='64' id='acfc96c9'/>
    <pointer-type-def type-id='fe885e58' size-in-bits='64' id='317591f2'/>
    <pointer-type-def type-id='a378eaa4' size-in-bits='64' id='b64194c6'/>
    <pointer-type-def type-id='a22778a4' size-in-bits='64' id='a909a1ce'/>
    <pointer-type-def type-id='092c292e' size-in-bits='64' id='8cf520a0'/>
    <pointer-type-def type-id='3d8db506' size-in-bits='64' id='4dd3cf20'/>
    <pointer-type-def type-id='6cb47a9c' size-in-bits='64' id='1d5e7716'/>
    <pointer-type-def type-id='75ffd391' size-in-bits='64' id='a99f8a05'/>
    <pointer-type-def type-id='2a0f91aa' size-in-bits='64' id='0238fe5c'/>
    <pointer-type-def type-id='ad62946c' size-in-bits='64' id='93c3264e'/>
    <pointer-type-def type-id='9c4cb610' size-in-bits='64' id='69b5f36a'/>
    <pointer-type-def type-id='c9667128' size-in-bits='64' id='58b878e2'/>
    <pointer-type-def type-id='fab9a3f5' size-in-bits='64' id='2a2b61a9'/>
    <pointer-type-def type-id='34a1f1b5' size-in-bits='64' id='5bd9b6c1'/>
    <pointer-type-def type-id='138cf1f6' size-in-bits='64' id='13e66e70'/>
    <pointer-type-def type-id='05c2c3f4' size-in-bits='64' id='6208d056'/>
    <pointer-type-def type-id='af757d3e' size-in-bits='64' id='d63ff898'/>
    <pointer-type-def type-id='7999850a' size-in-bits='64' id='800e3bd4'/>
    <pointer-type-def type-id='f5b23a11' size-in-bits='64' id='6277d955'/>
    <pointer-type-def type-id='8532bb4f' size-in-bits='64' id='3105c1db'/>
    <pointer-type-def type-id='debb03a6' size-in-bits='64' id='81e4e5f8'/>
    <pointer-type-def type-id='883d132c' size-in-bits='64' id='4d901da6'/>
    <pointer-type-def type-id='bdf1c022' size-in-bits='64' id='2b39bee4'/>
    <pointer-type-def type-id='3abeb55e' size-in-bits='64' id='462f0830'/>
    <pointer-type-def type-id='2a5d6925' size-in-bits='64' id='bc23f241'/>
    <pointer-type-def type-id='32f7b226' size-in-bits='64' id='e7d57b58'/>
    <pointer-type-def type-id='a548b98b' size-in-bits='64' id='5c8d38d7'/>
    <pointer-type-def type-id='ac875484' size-in-bits='64' id='5231802e'/>
    <pointer-type-def type-id='0cce5a35' size-in-bits='64' id='e462cab9'/>
    <pointer-type-def type-id='4328d22f' size-in-bits='64' id='35332333'/>
    <pointer-type-def type-id='951c4a80' size-in-bits='64' id='4259fada'/>
    <pointer-type-def type-id='280846d1' size-in-bits='64' id='33f4ee25'/>
    <pointer-type-def type-id='99af864c' size-in-bits='64' id='4c6e32be'/>
    <pointer-type-def type-id='1c748af2' size-in-bits='64' id='3b89951c'/>
    <pointer-type-def type-id='0203e471' size-in-bits='64' id='b614ee05'/>
    <pointer-type-def type-id='9de9e7b2' size-in-bits='64' id='a375660c'/>
    <pointer-type-def type-id='4703f5d5' size-in-bits='64' id='8f3ba3d1'/>
    <pointer-type-def type-id='5b17dfd0' size-in-bits='64' id='44151b52'/>
    <pointer-type-def type-id='9f443f44' size-in-bits='64' id='6be381ce'/>
    <pointer-type-def type-id='6e9a800a' size-in-bits='64' id='1dae6e1c'/>
    <pointer-type-def type-id='7f971eb0' size-in-bits='64' id='b7f1eb22'/>
    <pointer-type-def type-id='8f26f66b' size-in-bits='64' id='ec78935f'/>
    <pointer-type-def type-id='73ce0937' size-in-bits='64' id='16bbc3bb'/>
    <pointer-type-def type-id='ad878738' size-in-bits='64' id='edf44a0a'/>
    <pointer-type-def type-id='c3ede02a' size-in-bits='64' id='62b67c74'/>
    <pointer-type-def type-id='c60517fa' size-in-bits='64' id='6e530a44'/>
    <pointer-type-def type-id='aa1668c6' size-in-bits='64' id='c070aeb0'/>
    <pointer-type-def type-id='4624fe76' size-in-bits='64' id='9844f320'/>
    <pointer-type-def type-id='ca183eae' size-in-bits='64' id='33fbbef0'/>
    <pointer-type-def type-id='0d35a1ae' size-in-bits='64' id='c855a098'/>
    <pointer-type-def type-id='ccebc1a0' size-in-bits='64' id='cfbcc192'/>
    <pointer-type-def type-id='0f168914' size-in-bits='64' id='bc7df80e'/>
    <pointer-type-def type-id='386f4360' size-in-bits='64' id='160e3dba'/>
    <pointer-type-def type-id='9608711a' size-in-bits='64' id='6ed8d574'/>
    <pointer-type-def type-id='5c5c21ce' size-in-bits='64' id='ddf4ab78'/>
    <pointer-type-def type-id='558f04d4' size-in-bits='64' id='50dbf18e'/>
    <pointer-type-def type-id='2d00a978' size-in-bits='64' id='f3ab5d2a'/>
    <pointer-type-def type-id='866c1600' size-in-bits='64' id='9118bb82'/>
    <pointer-type-def type-id='cca1b761' size-in-bits='64' id='4ea6e195'/>
    <pointer-type-def type-id='7fb65c8e' size-in-bits='64' id='da8583a8'/>
    <pointer-type-def type-id='c5c76c9c' size-in-bits='64' id='b7f9d8e6'/>
    <pointer-type-def type-id='a1177ec9' size-in-bits='64' id='a1b062f5'/>
    <pointer-type-def type-id='48362425' size-in-bits='64' id='500e7449'/>
    <pointer-type-def type-id='a191347a' size-in-bits='64' id='00a3a274'/>
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <qualified-type-def type-id='eaa32e2f' const='yes' id='83be723c'/>
    <pointer-type-def type-id='83be723c' size-in-bits='64' id='7acd98a2'/>
    <pointer-type-def type-id='eaa32e2f' size-in-bits='64' id='63e171df'/>
    <class-decl name='CUstream_st' is-struct='yes' visibility='default' is-declaration-only='yes' id='20f43441'/>
    <class-decl name='_cl_command_queue' is-struct='yes' visibility='default' is-declaration-only='yes' id='d42c2e2b'/>
    <class-decl name='_cl_mem' is-struct='yes' visibility='default' is-declaration-only='yes' id='15abe9ef'/>
    <class-decl name='communicator' is-struct='yes' visibility='default' is-declaration-only='yes' id='693ecfa6'/>
    <class-decl name='kw_cells' is-struct='yes' visibility='default' is-declaration-only='yes' id='fa76c0ed'/>
    <class-decl name='kw_checkpoint' is-struct='yes' visibility='default' is-declaration-only='yes' id='67548c8e'/>
    <class-decl name='kw_context' is-struct='yes' visibility='default' is-declaration-only='yes' id='94b4c6b3'/>
    <class-decl name='kw_device_list' is-struct='yes' visibility='default' is-declaration-only='yes' id='49e9efd7'/>
    <class-decl name='kw_field' is-struct='yes' visibility='default' is-declaration-only='yes' id='8d785cec'/>
    <class-decl name='kw_grid' is-struct='yes' visibility='default' is-declaration-only='yes' id='6e7ab930'/>
    <class-decl name='kw_job' is-struct='yes' visibility='default' is-declaration-only='yes' id='5f8848b3'/>
    <class-decl name='kw_kernel' is-struct='yes' visibility='default' is-declaration-only='yes' id='f118e025'/>
    <class-decl name='kw_lbm' is-struct='yes' visibility='default' is-declaration-only='yes' id='653c904d'/>
    <class-decl name='kw_matrix' is-struct='yes' visibility='default' is-declaration-only='yes' id='f5081e59'/>
    <class-decl name='kw_multigrid' is-struct='yes' visibility='default' is-declaration-only='yes' id='055fd5a1'/>
    <class-decl name='kw_native' is-struct='yes' visibility='default' is-declaration-only='yes' id='5f22cd7b'/>
    <class-decl name='kw_points' is-struct='yes' visibility='default' is-declaration-only='yes' id='3195ae7f'/>
    <class-decl name='kw_preconditioner' is-struct='yes' visibility='default' is-declaration-only='yes' id='c5e2710d'/>
    <class-decl name='kw_settings' is-struct='yes' visibility='default' is-declaration-only='yes' id='d511400d'/>
    <class-decl name='kw_skeleton' is-struct='yes' visibility='default' is-declaration-only='yes' id='51fb37f7'/>
    <class-decl name='kw_solver' is-struct='yes' visibility='default' is-declaration-only='yes' id='0a3b69f3'/>
    <class-decl name='kw_step' is-struct='yes' visibility='default' is-declaration-only='yes' id='4dd59922'/>
    <class-decl name='kw_team_functions' is-struct='yes' visibility='default' is-declaration-only='yes' id='e444200f'/>
    <class-decl name='kw_wells' is-struct='yes' visibility='default' is-declaration-only='yes' id='2c606a81'/>
    <type-decl name='variadic parameter type' id='2c1145c5'/>
    <type-decl name='void' id='48b5725f'/>
    <var-decl name='kw_array_copy_pointer' type-id='ae25820d' mangled-name='kw_array_copy_pointer' visibility='default' elf-symbol-id='kw_array_copy_pointer'/>
    <var-decl name='kw_array_create_pointer' type-id='2a86280f' mangled-name='kw_array_create_pointer' visibility='default' elf-symbol-id='kw_array_create_pointer'/>
    <var-decl name='kw_array_wrap_pointer' type-id='173991d4' mangled-name='kw_array_wrap_pointer' visibility='default' elf-symbol-id='kw_array_wrap_pointer'/>
    <var-decl name='kw_cells_create_pointer' type-id='fc5df67c' mangled-name='kw_cells_create_pointer' visibility='default' elf-symbol-id='kw_cells_create_pointer'/>
    <var-decl name='kw_cells_destroy_pointer' type-id='a375660c' mangled-name='kw_cells_destroy_pointer' visibility='default' elf-symbol-id='kw_cells_destroy_pointer'/>
    <var-decl name='kw_checkpoint_create_pointer' type-id='ddfd38ee' mangled-name='kw_checkpoint_create_pointer' visibility='default' elf-symbol-id='kw_checkpoint_create_pointer'/>
    <var-decl name='kw_checkpoint_destroy_pointer' type-id='8f3ba3d1' mangled-name='kw_checkpoint_destroy_pointer' visibility='default' elf-symbol-id='kw_checkpoint_destroy_pointer'/>
    <var-decl name='kw_checkpoint_load_pointer' type-id='1f613185' mangled-name='kw_checkpoint_load_pointer' visibility='default' elf-symbol-id='kw_checkpoint_load_pointer'/>
    <var-decl name='kw_checkpoint_poll_pointer' type-id='864f3113' mangled-name='kw_checkpoint_poll_pointer' visibility='default' elf-symbol-id='kw_checkpoint_poll_pointer'/>
    <var-decl name='kw_checkpoint_save_pointer' type-id='d164627a' mangled-name='kw_checkpoint_save_pointer' visibility='default' elf-symbol-id='kw_checkpoint_save_pointer'/>
    <var-decl name='kw_checkpoint_wait_pointer' type-id='864f3113' mangled-name='kw_checkpoint_wait_pointer' visibility='default' elf-symbol-id='kw_checkpoint_wait_pointer'/>
    <var-decl name='kw_context_add_cache_pointer' type-id='081c1611' mangled-name='kw_context_add_cache_pointer' visibility='default' elf-symbol-id='kw_context_add_cache_pointer'/>
    <var-decl name='kw_context_add_wisdom_pointer' type-id='081c1611' mangled-name='kw_context_add_wisdom_pointer' visibility='default' elf-symbol-id='kw_context_add_wisdom_pointer'/>
    <var-decl name='kw_context_agree_pointer' type-id='fc266b80' mangled-name='kw_context_agree_pointer' visibility='default' elf-symbol-id='kw_context_agree_pointer'/>
    <var-decl name='kw_context_attach_pointer' type-id='517077c1' mangled-name='kw_context_attach_pointer' visibility='default' elf-symbol-id='kw_context_attach_pointer'/>
    <var-decl name='kw_context_broadcast_pointer' type-id='0bc16638' mangled-name='kw_context_broadcast_pointer' visibility='default' elf-symbol-id='kw_context_broadcast_pointer'/>
    <var-decl name='kw_context_copy_rate_pointer' type-id='7ddf720f' mangled-name='kw_context_copy_rate_pointer' visibility='default' elf-symbol-id='kw_context_copy_rate_pointer'/>
    <var-decl name='kw_context_counters_pointer' type-id='cb504b28' mangled-name='kw_context_counters_pointer' visibility='default' elf-symbol-id='kw_context_counters_pointer'/>
    <var-decl name='kw_context_create_pointer' type-id='cd90a6e4' mangled-name='kw_context_create_pointer' visibility='default' elf-symbol-id='kw_context_create_pointer'/>
    <var-decl name='kw_context_destroy_pointer' type-id='44151b52' mangled-name='kw_context_destroy_pointer' visibility='default' elf-symbol-id='kw_context_destroy_pointer'/>
    <var-decl name='kw_context_detach_pointer' type-id='1dae6e1c' mangled-name='kw_context_detach_pointer' visibility='default' elf-symbol-id='kw_context_detach_pointer'/>
    <var-decl name='kw_context_device_pointer' type-id='20dcae50' mangled-name='kw_context_device_pointer' visibility='default' elf-symbol-id='kw_context_device_pointer'/>
    <var-decl name='kw_context_exchange_pointer' type-id='98f9d53b' mangled-name='kw_context_exchange_pointer' visibility='default' elf-symbol-id='kw_context_exchange_pointer'/>
    <var-decl name='kw_context_free_memory_pointer' type-id='4c6e32be' mangled-name='kw_context_free_memory_pointer' visibility='default' elf-symbol-id='kw_context_free_memory_pointer'/>
    <var-decl name='kw_context_gather_pointer' type-id='6dac3682' mangled-name='kw_context_gather_pointer' visibility='default' elf-symbol-id='kw_context_gather_pointer'/>
    <var-decl name='kw_context_load_table_pointer' type-id='0cf29e5e' mangled-name='kw_context_load_table_pointer' visibility='default' elf-symbol-id='kw_context_load_table_pointer'/>
    <var-decl name='kw_context_measure_copy_pointer' type-id='727d74c7' mangled-name='kw_context_measure_copy_pointer' visibility='default' elf-symbol-id='kw_context_measure_copy_pointer'/>
    <var-decl name='kw_context_own_pointer' type-id='01d3b4ee' mangled-name='kw_context_own_pointer' visibility='default' elf-symbol-id='kw_context_own_pointer'/>
    <var-decl name='kw_context_pause_recording_pointer' type-id='6be381ce' mangled-name='kw_context_pause_recording_pointer' visibility='default' elf-symbol-id='kw_context_pause_recording_pointer'/>
    <var-decl name='kw_context_rank_pointer' type-id='441468ea' mangled-name='kw_context_rank_pointer' visibility='default' elf-symbol-id='kw_context_rank_pointer'/>
    <var-decl name='kw_context_rank_count_pointer' type-id='441468ea' mangled-name='kw_context_rank_count_pointer' visibility='default' elf-symbol-id='kw_context_rank_count_pointer'/>
    <var-decl name='kw_context_recording_pointer' type-id='33f4ee25' mangled-name='kw_context_recording_pointer' visibility='default' elf-symbol-id='kw_context_recording_pointer'/>
    <var-decl name='kw_context_refuse_recording_pointer' type-id='30bf36b6' mangled-name='kw_context_refuse_recording_pointer' visibility='default' elf-symbol-id='kw_context_refuse_recording_pointer'/>
    <var-decl name='kw_context_report_pointer' type-id='6cdc6f39' mangled-name='kw_context_report_pointer' visibility='default' elf-symbol-id='kw_context_report_pointer'/>
    <var-decl name='kw_context_set_pointer' type-id='572324de' mangled-name='kw_context_set_pointer' visibility='default' elf-symbol-id='kw_context_set_pointer'/>
    <var-decl name='kw_context_settings_pointer' type-id='c35fb724' mangled-name='kw_context_settings_pointer' visibility='default' elf-symbol-id='kw_context_settings_pointer'/>
    <var-decl name='kw_context_table_bounds_pointer' type-id='0f141a1c' mangled-name='kw_context_table_bounds_pointer' visibility='default' elf-symbol-id='kw_context_table_bounds_pointer'/>
    <var-decl name='kw_context_table_value_pointer' type-id='5e3950ae' mangled-name='kw_context_table_value_pointer' visibility='default' elf-symbol-id='kw_context_table_value_pointer'/>
    <var-decl name='kw_context_timing_pointer' type-id='3397dec6' mangled-name='kw_context_timing_pointer' visibility='default' elf-symbol-id='kw_context_timing_pointer'/>
    <var-decl name='kw_context_wait_pointer' type-id='aaf79488' mangled-name='kw_context_wait_pointer' visibility='default' elf-symbol-id='kw_context_wait_pointer'/>
    <var-decl name='kw_context_warn_pointer' type-id='3b89951c' mangled-name='kw_context_warn_pointer' visibility='default' elf-symbol-id='kw_context_warn_pointer'/>
    <var-decl name='kw_context_write_trace_pointer' type-id='f1bc15b7' mangled-name='kw_context_write_trace_pointer' visibility='default' elf-symbol-id='kw_context_write_trace_pointer'/>
    <var-decl name='kw_cuda_adopt_pointer' type-id='385ce63c' mangled-name='kw_cuda_adopt_pointer' visibility='default' elf-symbol-id='kw_cuda_adopt_pointer'/>
    <var-decl name='kw_cuda_pointer_pointer' type-id='9228402a' mangled-name='kw_cuda_pointer_pointer' visibility='default' elf-symbol-id='kw_cuda_pointer_pointer'/>
    <var-decl name='kw_cuda_stream_pointer' type-id='15313db8' mangled-name='kw_cuda_stream_pointer' visibility='default' elf-symbol-id='kw_cuda_stream_pointer'/>
    <var-decl name='kw_cuda_wrap_array_pointer' type-id='3311eaa1' mangled-name='kw_cuda_wrap_array_pointer' visibility='default' elf-symbol-id='kw_cuda_wrap_array_pointer'/>
    <var-decl name='kw_cuda_wrap_field_pointer' type-id='80633928' mangled-name='kw_cuda_wrap_field_pointer' visibility='default' elf-symbol-id='kw_cuda_wrap_field_pointer'/>
    <var-decl name='kw_declaration_read_pointer' type-id='e383dad4' mangled-name='kw_declaration_read_pointer' visibility='default' elf-symbol-id='kw_declaration_read_pointer'/>
    <var-decl name='kw_device_list_absent_pointer' type-id='9a56344d' mangled-name='kw_device_list_absent_pointer' visibility='default' elf-symbol-id='kw_device_list_absent_pointer'/>
    <var-decl name='kw_device_list_create_pointer' type-id='2a33017c' mangled-name='kw_device_list_create_pointer' visibility='default' elf-symbol-id='kw_device_list_create_pointer'/>
    <var-decl name='kw_device_list_destroy_pointer' type-id='b7f1eb22' mangled-name='kw_device_list_destroy_pointer' visibility='default' elf-symbol-id='kw_device_list_destroy_pointer'/>
    <var-decl name='kw_device_list_get_pointer' type-id='e5a9d246' mangled-name='kw_device_list_get_pointer' visibility='default' elf-symbol-id='kw_device_list_get_pointer'/>
    <var-decl name='kw_device_property_pointer' type-id='b5a49dbf' mangled-name='kw_device_property_pointer' visibility='default' elf-symbol-id='kw_device_property_pointer'/>
    <var-decl name='kw_field_access_pointer' type-id='3be567cf' mangled-name='kw_field_access_pointer' visibility='default' elf-symbol-id='kw_field_access_pointer'/>
    <var-decl name='kw_field_access_level_pointer' type-id='9228402a' mangled-name='kw_field_access_level_pointer' visibility='default' elf-symbol-id='kw_field_access_level_pointer'/>
    <var-decl name='kw_field_combine_pointer' type-id='a94d938b' mangled-name='kw_field_combine_pointer' visibility='default' elf-symbol-id='kw_field_combine_pointer'/>
    <var-decl name='kw_field_copy_pointer' type-id='3b7a9426' mangled-name='kw_field_copy_pointer' visibility='default' elf-symbol-id='kw_field_copy_pointer'/>
    <var-decl name='kw_field_create_pointer' type-id='16ff8ddb' mangled-name='kw_field_create_pointer' visibility='default' elf-symbol-id='kw_field_create_pointer'/>
    <var-decl name='kw_field_cycle_pointer' type-id='ec78935f' mangled-name='kw_field_cycle_pointer' visibility='default' elf-symbol-id='kw_field_cycle_pointer'/>
    <var-decl name='kw_field_describe_pointer' type-id='983c6f79' mangled-name='kw_field_describe_pointer' visibility='default' elf-symbol-id='kw_field_describe_pointer'/>
    <var-decl name='kw_field_destroy_pointer' type-id='ec78935f' mangled-name='kw_field_destroy_pointer' visibility='default' elf-symbol-id='kw_field_destroy_pointer'/>
    <var-decl name='kw_field_disown_pointer' type-id='ec78935f' mangled-name='kw_field_disown_pointer' visibility='default' elf-symbol-id='kw_field_disown_pointer'/>
    <var-decl name='kw_field_exchange_begin_pointer' type-id='e23b6ef0' mangled-name='kw_field_exchange_begin_pointer' visibility='default' elf-symbol-id='kw_field_exchange_begin_pointer'/>
    <var-decl name='kw_field_exchange_end_pointer' type-id='d8865554' mangled-name='kw_field_exchange_end_pointer' visibility='default' elf-symbol-id='kw_field_exchange_end_pointer'/>
    <var-decl name='kw_field_fill_ghosts_pointer' type-id='d8865554' mangled-name='kw_field_fill_ghosts_pointer' visibility='default' elf-symbol-id='kw_field_fill_ghosts_pointer'/>
    <var-decl name='kw_field_hold_pointer' type-id='992594ad' mangled-name='kw_field_hold_pointer' visibility='default' elf-symbol-id='kw_field_hold_pointer'/>
    <var-decl name='kw_field_load_pointer' type-id='5727a3d4' mangled-name='kw_field_load_pointer' visibility='default' elf-symbol-id='kw_field_load_pointer'/>
    <var-decl name='kw_field_read_pointer' type-id='68454ff1' mangled-name='kw_field_read_pointer' visibility='default' elf-symbol-id='kw_field_read_pointer'/>
    <var-decl name='kw_field_read_box_pointer' type-id='3d5944a7' mangled-name='kw_field_read_box_pointer' visibility='default' elf-symbol-id='kw_field_read_box_pointer'/>
    <var-decl name='kw_field_return_pointer' type-id='992594ad' mangled-name='kw_field_return_pointer' visibility='default' elf-symbol-id='kw_field_return_pointer'/>
    <var-decl name='kw_field_save_pointer' type-id='5727a3d4' mangled-name='kw_field_save_pointer' visibility='default' elf-symbol-id='kw_field_save_pointer'/>
    <var-decl name='kw_field_set_edge_values_pointer' type-id='8b3af797' mangled-name='kw_field_set_edge_values_pointer' visibility='default' elf-symbol-id='kw_field_set_edge_values_pointer'/>
    <var-decl name='kw_field_wrap_pointer' type-id='282080e0' mangled-name='kw_field_wrap_pointer' visibility='default' elf-symbol-id='kw_field_wrap_pointer'/>
    <var-decl name='kw_field_write_pointer' type-id='68454ff1' mangled-name='kw_field_write_pointer' visibility='default' elf-symbol-id='kw_field_write_pointer'/>
    <var-decl name='kw_field_write_box_pointer' type-id='3d5944a7' mangled-name='kw_field_write_box_pointer' visibility='default' elf-symbol-id='kw_field_write_box_pointer'/>
    <var-decl name='kw_grid_create_pointer' type-id='353699a6' mangled-name='kw_grid_create_pointer' visibility='default' elf-symbol-id='kw_grid_create_pointer'/>
    <var-decl name='kw_grid_destroy_pointer' type-id='16bbc3bb' mangled-name='kw_grid_destroy_pointer' visibility='default' elf-symbol-id='kw_grid_destroy_pointer'/>
    <var-decl name='kw_grid_geometry_pointer' type-id='4904f41a' mangled-name='kw_grid_geometry_pointer' visibility='default' elf-symbol-id='kw_grid_geometry_pointer'/>
    <var-decl name='kw_grid_largest_part_pointer' type-id='d090ded7' mangled-name='kw_grid_largest_part_pointer' visibility='default' elf-symbol-id='kw_grid_largest_part_pointer'/>
    <var-decl name='kw_grid_layout_pointer' type-id='1628118c' mangled-name='kw_grid_layout_pointer' visibility='default' elf-symbol-id='kw_grid_layout_pointer'/>
    <var-decl name='kw_job_context_pointer' type-id='dc73bfee' mangled-name='kw_job_context_pointer' visibility='default' elf-symbol-id='kw_job_context_pointer'/>
    <var-decl name='kw_job_create_pointer' type-id='08f98694' mangled-name='kw_job_create_pointer' visibility='default' elf-symbol-id='kw_job_create_pointer'/>
    <var-decl name='kw_job_destroy_pointer' type-id='edf44a0a' mangled-name='kw_job_destroy_pointer' visibility='default' elf-symbol-id='kw_job_destroy_pointer'/>
    <var-decl name='kw_job_field_pointer' type-id='584b8386' mangled-name='kw_job_field_pointer' visibility='default' elf-symbol-id='kw_job_field_pointer'/>
    <var-decl name='kw_job_open_pointer' type-id='0cac6198' mangled-name='kw_job_open_pointer' visibility='default' elf-symbol-id='kw_job_open_pointer'/>
    <var-decl name='kw_job_prepare_pointer' type-id='0cac6198' mangled-name='kw_job_prepare_pointer' visibility='default' elf-symbol-id='kw_job_prepare_pointer'/>
    <var-decl name='kw_job_report_pointer' type-id='958db069' mangled-name='kw_job_report_pointer' visibility='default' elf-symbol-id='kw_job_report_pointer'/>
    <var-decl name='kw_job_result_pointer' type-id='b2bea572' mangled-name='kw_job_result_pointer' visibility='default' elf-symbol-id='kw_job_result_pointer'/>
    <var-decl name='kw_job_run_pointer' type-id='0cac6198' mangled-name='kw_job_run_pointer' visibility='default' elf-symbol-id='kw_job_run_pointer'/>
    <var-decl name='kw_job_settings_pointer' type-id='1715c9b4' mangled-name='kw_job_settings_pointer' visibility='default' elf-symbol-id='kw_job_settings_pointer'/>
    <var-decl name='kw_job_setup_kernel_pointer' type-id='a4ad2e66' mangled-name='kw_job_setup_kernel_pointer' visibility='default' elf-symbol-id='kw_job_setup_kernel_pointer'/>
    <var-decl name='kw_job_step_pointer' type-id='6fcf575b' mangled-name='kw_job_step_pointer' visibility='default' elf-symbol-id='kw_job_step_pointer'/>
    <var-decl name='kw_job_step_before_solve_pointer' type-id='e3ce793d' mangled-name='kw_job_step_before_solve_pointer' visibility='default' elf-symbol-id='kw_job_step_before_solve_pointer'/>
    <var-decl name='kw_job_stop_pointer' type-id='edf44a0a' mangled-name='kw_job_stop_pointer' visibility='default' elf-symbol-id='kw_job_stop_pointer'/>
    <var-decl name='kw_kernel_argument_pointer' type-id='088b9441' mangled-name='kw_kernel_argument_pointer' visibility='default' elf-symbol-id='kw_kernel_argument_pointer'/>
    <var-decl name='kw_kernel_bind_pointer' type-id='e7ce6594' mangled-name='kw_kernel_bind_pointer' visibility='default' elf-symbol-id='kw_kernel_bind_pointer'/>
    <var-decl name='kw_kernel_bind_level_pointer' type-id='ebdec513' mangled-name='kw_kernel_bind_level_pointer' visibility='default' elf-symbol-id='kw_kernel_bind_level_pointer'/>
    <var-decl name='kw_kernel_create_pointer' type-id='7ba7b1d8' mangled-name='kw_kernel_create_pointer' visibility='default' elf-symbol-id='kw_kernel_create_pointer'/>
    <var-decl name='kw_kernel_define_pointer' type-id='71ada0ac' mangled-name='kw_kernel_define_pointer' visibility='default' elf-symbol-id='kw_kernel_define_pointer'/>
    <var-decl name='kw_kernel_describe_pointer' type-id='c5928d2c' mangled-name='kw_kernel_describe_pointer' visibility='default' elf-symbol-id='kw_kernel_describe_pointer'/>
    <var-decl name='kw_kernel_destroy_pointer' type-id='62b67c74' mangled-name='kw_kernel_destroy_pointer' visibility='default' elf-symbol-id='kw_kernel_destroy_pointer'/>
    <var-decl name='kw_kernel_get_pointer' type-id='014525f0' mangled-name='kw_kernel_get_pointer' visibility='default' elf-symbol-id='kw_kernel_get_pointer'/>
    <var-decl name='kw_kernel_prepare_pointer' type-id='3538c516' mangled-name='kw_kernel_prepare_pointer' visibility='default' elf-symbol-id='kw_kernel_prepare_pointer'/>
    <var-decl name='kw_kernel_run_pointer' type-id='3538c516' mangled-name='kw_kernel_run_pointer' visibility='default' elf-symbol-id='kw_kernel_run_pointer'/>
    <var-decl name='kw_kernel_set_pointer' type-id='46347ce0' mangled-name='kw_kernel_set_pointer' visibility='default' elf-symbol-id='kw_kernel_set_pointer'/>
    <var-decl name='kw_kernel_set_box_pointer' type-id='65e9b4e1' mangled-name='kw_kernel_set_box_pointer' visibility='default' elf-symbol-id='kw_kernel_set_box_pointer'/>
    <var-decl name='kw_kernel_set_cells_pointer' type-id='20cec3b2' mangled-name='kw_kernel_set_cells_pointer' visibility='default' elf-symbol-id='kw_kernel_set_cells_pointer'/>
    <var-decl name='kw_kernel_set_grid_pointer' type-id='f9a43225' mangled-name='kw_kernel_set_grid_pointer' visibility='default' elf-symbol-id='kw_kernel_set_grid_pointer'/>
    <var-decl name='kw_kernel_set_integer_pointer' type-id='16bd4d3c' mangled-name='kw_kernel_set_integer_pointer' visibility='default' elf-symbol-id='kw_kernel_set_integer_pointer'/>
    <var-decl name='kw_kernel_set_precision_pointer' type-id='69e2ad18' mangled-name='kw_kernel_set_precision_pointer' visibility='default' elf-symbol-id='kw_kernel_set_precision_pointer'/>
    <var-decl name='kw_kernel_set_tuning_pointer' type-id='6e530a44' mangled-name='kw_kernel_set_tuning_pointer' visibility='default' elf-symbol-id='kw_kernel_set_tuning_pointer'/>
    <var-decl name='kw_kernel_show_pointer' type-id='ed0d720f' mangled-name='kw_kernel_show_pointer' visibility='default' elf-symbol-id='kw_kernel_show_pointer'/>
    <var-decl name='kw_last_error_pointer' type-id='e5f872ed' mangled-name='kw_last_error_pointer' visibility='default' elf-symbol-id='kw_last_error_pointer'/>
    <var-decl name='kw_lbm_add_to_means_pointer' type-id='e82be6a6' mangled-name='kw_lbm_add_to_means_pointer' visibility='default' elf-symbol-id='kw_lbm_add_to_means_pointer'/>
    <var-decl name='kw_lbm_change_pointer' type-id='a33e7515' mangled-name='kw_lbm_change_pointer' visibility='default' elf-symbol-id='kw_lbm_change_pointer'/>
    <var-decl name='kw_lbm_check_pointer' type-id='ee750ffd' mangled-name='kw_lbm_check_pointer' visibility='default' elf-symbol-id='kw_lbm_check_pointer'/>
    <var-decl name='kw_lbm_create_pointer' type-id='391afaba' mangled-name='kw_lbm_create_pointer' visibility='default' elf-symbol-id='kw_lbm_create_pointer'/>
    <var-decl name='kw_lbm_create_kernel_pointer' type-id='efe02192' mangled-name='kw_lbm_create_kernel_pointer' visibility='default' elf-symbol-id='kw_lbm_create_kernel_pointer'/>
    <var-decl name='kw_lbm_describe_pointer' type-id='87ac56fd' mangled-name='kw_lbm_describe_pointer' visibility='default' elf-symbol-id='kw_lbm_describe_pointer'/>
    <var-decl name='kw_lbm_describe_obstacle_pointer' type-id='59e931f3' mangled-name='kw_lbm_describe_obstacle_pointer' visibility='default' elf-symbol-id='kw_lbm_describe_obstacle_pointer'/>
    <var-decl name='kw_lbm_destroy_pointer' type-id='c070aeb0' mangled-name='kw_lbm_destroy_pointer' visibility='default' elf-symbol-id='kw_lbm_destroy_pointer'/>
    <var-decl name='kw_lbm_field_pointer' type-id='fe378e3c' mangled-name='kw_lbm_field_pointer' visibility='default' elf-symbol-id='kw_lbm_field_pointer'/>
    <var-decl name='kw_lbm_fields_pointer' type-id='9379d296' mangled-name='kw_lbm_fields_pointer' visibility='default' elf-symbol-id='kw_lbm_fields_pointer'/>
    <var-decl name='kw_lbm_force_pointer' type-id='b4f70a5b' mangled-name='kw_lbm_force_pointer' visibility='default' elf-symbol-id='kw_lbm_force_pointer'/>
    <var-decl name='kw_lbm_force_and_torque_pointer' type-id='62a0a93e' mangled-name='kw_lbm_force_and_torque_pointer' visibility='default' elf-symbol-id='kw_lbm_force_and_torque_pointer'/>
    <var-decl name='kw_lbm_generate_pointer' type-id='07ec6ca4' mangled-name='kw_lbm_generate_pointer' visibility='default' elf-symbol-id='kw_lbm_generate_pointer'/>
    <var-decl name='kw_lbm_heat_flow_pointer' type-id='b4f70a5b' mangled-name='kw_lbm_heat_flow_pointer' visibility='default' elf-symbol-id='kw_lbm_heat_flow_pointer'/>
    <var-decl name='kw_lbm_load_pointer' type-id='ec4de515' mangled-name='kw_lbm_load_pointer' visibility='default' elf-symbol-id='kw_lbm_load_pointer'/>
    <var-decl name='kw_lbm_measure_pointer' type-id='477a0f19' mangled-name='kw_lbm_measure_pointer' visibility='default' elf-symbol-id='kw_lbm_measure_pointer'/>
    <var-decl name='kw_lbm_prepare_pointer' type-id='e82be6a6' mangled-name='kw_lbm_prepare_pointer' visibility='default' elf-symbol-id='kw_lbm_prepare_pointer'/>
    <var-decl name='kw_lbm_read_stl_pointer' type-id='17607cc2' mangled-name='kw_lbm_read_stl_pointer' visibility='default' elf-symbol-id='kw_lbm_read_stl_pointer'/>
    <var-decl name='kw_lbm_run_kernel_pointer' type-id='f79be73a' mangled-name='kw_lbm_run_kernel_pointer' visibility='default' elf-symbol-id='kw_lbm_run_kernel_pointer'/>
    <var-decl name='kw_lbm_save_pointer' type-id='55221fe5' mangled-name='kw_lbm_save_pointer' visibility='default' elf-symbol-id='kw_lbm_save_pointer'/>
    <var-decl name='kw_lbm_set_tuning_pointer' type-id='9844f320' mangled-name='kw_lbm_set_tuning_pointer' visibility='default' elf-symbol-id='kw_lbm_set_tuning_pointer'/>
    <var-decl name='kw_lbm_step_pointer' type-id='3898d98d' mangled-name='kw_lbm_step_pointer' visibility='default' elf-symbol-id='kw_lbm_step_pointer'/>
    <var-decl name='kw_matrix_create_pointer' type-id='523d8940' mangled-name='kw_matrix_create_pointer' visibility='default' elf-symbol-id='kw_matrix_create_pointer'/>
    <var-decl name='kw_matrix_create_vector_pointer' type-id='a2157637' mangled-name='kw_matrix_create_vector_pointer' visibility='default' elf-symbol-id='kw_matrix_create_vector_pointer'/>
    <var-decl name='kw_matrix_destroy_pointer' type-id='33fbbef0' mangled-name='kw_matrix_destroy_pointer' visibility='default' elf-symbol-id='kw_matrix_destroy_pointer'/>
    <var-decl name='kw_matrix_multiply_pointer' type-id='19a20ae4' mangled-name='kw_matrix_multiply_pointer' visibility='default' elf-symbol-id='kw_matrix_multiply_pointer'/>
    <var-decl name='kw_matrix_residual_pointer' type-id='9ce6163f' mangled-name='kw_matrix_residual_pointer' visibility='default' elf-symbol-id='kw_matrix_residual_pointer'/>
    <var-decl name='kw_matrix_set_values_pointer' type-id='3ce8acec' mangled-name='kw_matrix_set_values_pointer' visibility='default' elf-symbol-id='kw_matrix_set_values_pointer'/>
    <var-decl name='kw_matrix_update_pointer' type-id='54d26f22' mangled-name='kw_matrix_update_pointer' visibility='default' elf-symbol-id='kw_matrix_update_pointer'/>
    <var-decl name='kw_matrix_values_pointer' type-id='f6f75dd5' mangled-name='kw_matrix_values_pointer' visibility='default' elf-symbol-id='kw_matrix_values_pointer'/>
    <var-decl name='kw_multigrid_create_pointer' type-id='b451af7a' mangled-name='kw_multigrid_create_pointer' visibility='default' elf-symbol-id='kw_multigrid_create_pointer'/>
    <var-decl name='kw_multigrid_destroy_pointer' type-id='c855a098' mangled-name='kw_multigrid_destroy_pointer' visibility='default' elf-symbol-id='kw_multigrid_destroy_pointer'/>
    <var-decl name='kw_multigrid_solve_pointer' type-id='56de4d62' mangled-name='kw_multigrid_solve_pointer' visibility='default' elf-symbol-id='kw_multigrid_solve_pointer'/>
    <var-decl name='kw_native_add_tunable_pointer' type-id='a50cc716' mangled-name='kw_native_add_tunable_pointer' visibility='default' elf-symbol-id='kw_native_add_tunable_pointer'/>
    <var-decl name='kw_native_bind_pointer' type-id='a47a5dee' mangled-name='kw_native_bind_pointer' visibility='default' elf-symbol-id='kw_native_bind_pointer'/>
    <var-decl name='kw_native_bind_level_pointer' type-id='cfec1575' mangled-name='kw_native_bind_level_pointer' visibility='default' elf-symbol-id='kw_native_bind_level_pointer'/>
    <var-decl name='kw_native_bind_part_pointer' type-id='a47a5dee' mangled-name='kw_native_bind_part_pointer' visibility='default' elf-symbol-id='kw_native_bind_part_pointer'/>
    <var-decl name='kw_native_bind_symbol_pointer' type-id='a47a5dee' mangled-name='kw_native_bind_symbol_pointer' visibility='default' elf-symbol-id='kw_native_bind_symbol_pointer'/>
    <var-decl name='kw_native_capture_pointer' type-id='7586df2f' mangled-name='kw_native_capture_pointer' visibility='default' elf-symbol-id='kw_native_capture_pointer'/>
    <var-decl name='kw_native_create_pointer' type-id='45ec3064' mangled-name='kw_native_create_pointer' visibility='default' elf-symbol-id='kw_native_create_pointer'/>
    <var-decl name='kw_native_define_pointer' type-id='a50cc716' mangled-name='kw_native_define_pointer' visibility='default' elf-symbol-id='kw_native_define_pointer'/>
    <var-decl name='kw_native_describe_pointer' type-id='630d5230' mangled-name='kw_native_describe_pointer' visibility='default' elf-symbol-id='kw_native_describe_pointer'/>
    <var-decl name='kw_native_destroy_pointer' type-id='cfbcc192' mangled-name='kw_native_destroy_pointer' visibility='default' elf-symbol-id='kw_native_destroy_pointer'/>
    <var-decl name='kw_native_evaluate_pointer' type-id='a14523ad' mangled-name='kw_native_evaluate_pointer' visibility='default' elf-symbol-id='kw_native_evaluate_pointer'/>
    <var-decl name='kw_native_expect_pointer' type-id='a47a5dee' mangled-name='kw_native_expect_pointer' visibility='default' elf-symbol-id='kw_native_expect_pointer'/>
    <var-decl name='kw_native_prepare_pointer' type-id='d47fd200' mangled-name='kw_native_prepare_pointer' visibility='default' elf-symbol-id='kw_native_prepare_pointer'/>
    <var-decl name='kw_native_require_pointer' type-id='7586df2f' mangled-name='kw_native_require_pointer' visibility='default' elf-symbol-id='kw_native_require_pointer'/>
    <var-decl name='kw_native_run_pointer' type-id='d47fd200' mangled-name='kw_native_run_pointer' visibility='default' elf-symbol-id='kw_native_run_pointer'/>
    <var-decl name='kw_native_set_pointer' type-id='88641192' mangled-name='kw_native_set_pointer' visibility='default' elf-symbol-id='kw_native_set_pointer'/>
    <var-decl name='kw_native_set_bytes_pointer' type-id='04055691' mangled-name='kw_native_set_bytes_pointer' visibility='default' elf-symbol-id='kw_native_set_bytes_pointer'/>
    <var-decl name='kw_native_set_geometry_pointer' type-id='16e84e8c' mangled-name='kw_native_set_geometry_pointer' visibility='default' elf-symbol-id='kw_native_set_geometry_pointer'/>
    <var-decl name='kw_native_set_integer_pointer' type-id='66e05c06' mangled-name='kw_native_set_integer_pointer' visibility='default' elf-symbol-id='kw_native_set_integer_pointer'/>
    <var-decl name='kw_native_set_local_pointer' type-id='a50cc716' mangled-name='kw_native_set_local_pointer' visibility='default' elf-symbol-id='kw_native_set_local_pointer'/>
    <var-decl name='kw_native_set_precision_pointer' type-id='317591f2' mangled-name='kw_native_set_precision_pointer' visibility='default' elf-symbol-id='kw_native_set_precision_pointer'/>
    <var-decl name='kw_native_set_size_pointer' type-id='9d06702d' mangled-name='kw_native_set_size_pointer' visibility='default' elf-symbol-id='kw_native_set_size_pointer'/>
    <var-decl name='kw_native_set_tuning_pointer' type-id='bc7df80e' mangled-name='kw_native_set_tuning_pointer' visibility='default' elf-symbol-id='kw_native_set_tuning_pointer'/>
    <var-decl name='kw_native_show_pointer' type-id='acfc96c9' mangled-name='kw_native_show_pointer' visibility='default' elf-symbol-id='kw_native_show_pointer'/>
    <var-decl name='kw_native_tune_pointer' type-id='7468dc81' mangled-name='kw_native_tune_pointer' visibility='default' elf-symbol-id='kw_native_tune_pointer'/>
    <var-decl name='kw_opencl_adopt_pointer' type-id='5880c952' mangled-name='kw_opencl_adopt_pointer' visibility='default' elf-symbol-id='kw_opencl_adopt_pointer'/>
    <var-decl name='kw_opencl_buffer_pointer' type-id='148d8cfb' mangled-name='kw_opencl_buffer_pointer' visibility='default' elf-symbol-id='kw_opencl_buffer_pointer'/>
    <var-decl name='kw_opencl_queue_pointer' type-id='2163aff3' mangled-name='kw_opencl_queue_pointer' visibility='default' elf-symbol-id='kw_opencl_queue_pointer'/>
    <var-decl name='kw_opencl_wrap_array_pointer' type-id='c4e191a9' mangled-name='kw_opencl_wrap_array_pointer' visibility='default' elf-symbol-id='kw_opencl_wrap_array_pointer'/>
    <var-decl name='kw_opencl_wrap_field_pointer' type-id='d969f0ef' mangled-name='kw_opencl_wrap_field_pointer' visibility='default' elf-symbol-id='kw_opencl_wrap_field_pointer'/>
    <var-decl name='kw_points_create_pointer' type-id='5afa1ead' mangled-name='kw_points_create_pointer' visibility='default' elf-symbol-id='kw_points_create_pointer'/>
    <var-decl name='kw_points_destroy_pointer' type-id='160e3dba' mangled-name='kw_points_destroy_pointer' visibility='default' elf-symbol-id='kw_points_destroy_pointer'/>
    <var-decl name='kw_points_inject_pointer' type-id='b64194c6' mangled-name='kw_points_inject_pointer' visibility='default' elf-symbol-id='kw_points_inject_pointer'/>
    <var-decl name='kw_points_sample_pointer' type-id='b64194c6' mangled-name='kw_points_sample_pointer' visibility='default' elf-symbol-id='kw_points_sample_pointer'/>
    <var-decl name='kw_preconditioner_apply_pointer' type-id='8cf520a0' mangled-name='kw_preconditioner_apply_pointer' visibility='default' elf-symbol-id='kw_preconditioner_apply_pointer'/>
    <var-decl name='kw_preconditioner_create_pointer' type-id='2d090992' mangled-name='kw_preconditioner_create_pointer' visibility='default' elf-symbol-id='kw_preconditioner_create_pointer'/>
    <var-decl name='kw_preconditioner_describe_pointer' type-id='992370f9' mangled-name='kw_preconditioner_describe_pointer' visibility='default' elf-symbol-id='kw_preconditioner_describe_pointer'/>
    <var-decl name='kw_preconditioner_destroy_pointer' type-id='6ed8d574' mangled-name='kw_preconditioner_destroy_pointer' visibility='default' elf-symbol-id='kw_preconditioner_destroy_pointer'/>
    <var-decl name='kw_preconditioner_factor_pointer' type-id='a909a1ce' mangled-name='kw_preconditioner_factor_pointer' visibility='default' elf-symbol-id='kw_preconditioner_factor_pointer'/>
    <var-decl name='kw_preconditioner_read_pointer' type-id='4dd3cf20' mangled-name='kw_preconditioner_read_pointer' visibility='default' elf-symbol-id='kw_preconditioner_read_pointer'/>
    <var-decl name='kw_set_error_pointer' type-id='bc23f241' mangled-name='kw_set_error_pointer' visibility='default' elf-symbol-id='kw_set_error_pointer'/>
    <var-decl name='kw_settings_create_pointer' type-id='1d5e7716' mangled-name='kw_settings_create_pointer' visibility='default' elf-symbol-id='kw_settings_create_pointer'/>
    <var-decl name='kw_settings_describe_pointer' type-id='311cc035' mangled-name='kw_settings_describe_pointer' visibility='default' elf-symbol-id='kw_settings_describe_pointer'/>
    <var-decl name='kw_settings_destroy_pointer' type-id='ddf4ab78' mangled-name='kw_settings_destroy_pointer' visibility='default' elf-symbol-id='kw_settings_destroy_pointer'/>
    <var-decl name='kw_settings_get_pointer' type-id='2c12cbf3' mangled-name='kw_settings_get_pointer' visibility='default' elf-symbol-id='kw_settings_get_pointer'/>
    <var-decl name='kw_settings_load_pointer' type-id='a99f8a05' mangled-name='kw_settings_load_pointer' visibility='default' elf-symbol-id='kw_settings_load_pointer'/>
    <var-decl name='kw_settings_set_pointer' type-id='0238fe5c' mangled-name='kw_settings_set_pointer' visibility='default' elf-symbol-id='kw_settings_set_pointer'/>
    <var-decl name='kw_skeleton_bind_pointer' type-id='69b5f36a' mangled-name='kw_skeleton_bind_pointer' visibility='default' elf-symbol-id='kw_skeleton_bind_pointer'/>
    <var-decl name='kw_skeleton_create_pointer' type-id='6c2a26cc' mangled-name='kw_skeleton_create_pointer' visibility='default' elf-symbol-id='kw_skeleton_create_pointer'/>
    <var-decl name='kw_skeleton_destroy_pointer' type-id='50dbf18e' mangled-name='kw_skeleton_destroy_pointer' visibility='default' elf-symbol-id='kw_skeleton_destroy_pointer'/>
    <var-decl name='kw_skeleton_plan_pointer' type-id='6208d056' mangled-name='kw_skeleton_plan_pointer' visibility='default' elf-symbol-id='kw_skeleton_plan_pointer'/>
    <var-decl name='kw_skeleton_reduce_pointer' type-id='800e3bd4' mangled-name='kw_skeleton_reduce_pointer' visibility='default' elf-symbol-id='kw_skeleton_reduce_pointer'/>
    <var-decl name='kw_skeleton_run_pointer' type-id='13e66e70' mangled-name='kw_skeleton_run_pointer' visibility='default' elf-symbol-id='kw_skeleton_run_pointer'/>
    <var-decl name='kw_skeleton_set_pointer' type-id='93c3264e' mangled-name='kw_skeleton_set_pointer' visibility='default' elf-symbol-id='kw_skeleton_set_pointer'/>
    <var-decl name='kw_skeleton_set_crossover_pointer' type-id='d63ff898' mangled-name='kw_skeleton_set_crossover_pointer' visibility='default' elf-symbol-id='kw_skeleton_set_crossover_pointer'/>
    <var-decl name='kw_skeleton_set_integer_pointer' type-id='58b878e2' mangled-name='kw_skeleton_set_integer_pointer' visibility='default' elf-symbol-id='kw_skeleton_set_integer_pointer'/>
    <var-decl name='kw_skeleton_set_shape_pointer' type-id='5bd9b6c1' mangled-name='kw_skeleton_set_shape_pointer' visibility='default' elf-symbol-id='kw_skeleton_set_shape_pointer'/>
    <var-decl name='kw_skeleton_set_stride_pointer' type-id='2a2b61a9' mangled-name='kw_skeleton_set_stride_pointer' visibility='default' elf-symbol-id='kw_skeleton_set_stride_pointer'/>
    <var-decl name='kw_skeleton_set_tuning_pointer' type-id='f3ab5d2a' mangled-name='kw_skeleton_set_tuning_pointer' visibility='default' elf-symbol-id='kw_skeleton_set_tuning_pointer'/>
    <var-decl name='kw_solver_create_pointer' type-id='76ea7252' mangled-name='kw_solver_create_pointer' visibility='default' elf-symbol-id='kw_solver_create_pointer'/>
    <var-decl name='kw_solver_destroy_pointer' type-id='9118bb82' mangled-name='kw_solver_destroy_pointer' visibility='default' elf-symbol-id='kw_solver_destroy_pointer'/>
    <var-decl name='kw_solver_set_tolerance_pointer' type-id='6277d955' mangled-name='kw_solver_set_tolerance_pointer' visibility='default' elf-symbol-id='kw_solver_set_tolerance_pointer'/>
    <var-decl name='kw_solver_solve_pointer' type-id='3105c1db' mangled-name='kw_solver_solve_pointer' visibility='default' elf-symbol-id='kw_solver_solve_pointer'/>
    <var-decl name='kw_step_begin_pointer' type-id='aaf79488' mangled-name='kw_step_begin_pointer' visibility='default' elf-symbol-id='kw_step_begin_pointer'/>
    <var-decl name='kw_step_describe_pointer' type-id='81e4e5f8' mangled-name='kw_step_describe_pointer' visibility='default' elf-symbol-id='kw_step_describe_pointer'/>
    <var-decl name='kw_step_destroy_pointer' type-id='4ea6e195' mangled-name='kw_step_destroy_pointer' visibility='default' elf-symbol-id='kw_step_destroy_pointer'/>
    <var-decl name='kw_step_end_pointer' type-id='997502cb' mangled-name='kw_step_end_pointer' visibility='default' elf-symbol-id='kw_step_end_pointer'/>
    <var-decl name='kw_step_every_pointer' type-id='c3e1ec77' mangled-name='kw_step_every_pointer' visibility='default' elf-symbol-id='kw_step_every_pointer'/>
    <var-decl name='kw_step_keep_plain_pointer' type-id='4ea6e195' mangled-name='kw_step_keep_plain_pointer' visibility='default' elf-symbol-id='kw_step_keep_plain_pointer'/>
    <var-decl name='kw_step_kernel_pointer' type-id='670e0881' mangled-name='kw_step_kernel_pointer' visibility='default' elf-symbol-id='kw_step_kernel_pointer'/>
    <var-decl name='kw_step_log_pointer' type-id='4626073c' mangled-name='kw_step_log_pointer' visibility='default' elf-symbol-id='kw_step_log_pointer'/>
    <var-decl name='kw_step_prepare_pointer' type-id='4d901da6' mangled-name='kw_step_prepare_pointer' visibility='default' elf-symbol-id='kw_step_prepare_pointer'/>
    <var-decl name='kw_step_run_pointer' type-id='4d901da6' mangled-name='kw_step_run_pointer' visibility='default' elf-symbol-id='kw_step_run_pointer'/>
    <var-decl name='kw_step_set_number_pointer' type-id='4d901da6' mangled-name='kw_step_set_number_pointer' visibility='default' elf-symbol-id='kw_step_set_number_pointer'/>
    <var-decl name='kw_type_convert_pointer' type-id='e7d57b58' mangled-name='kw_type_convert_pointer' visibility='default' elf-symbol-id='kw_type_convert_pointer'/>
    <var-decl name='kw_type_name_pointer' type-id='8839520b' mangled-name='kw_type_name_pointer' visibility='default' elf-symbol-id='kw_type_name_pointer'/>
    <var-decl name='kw_type_of_spelling_pointer' type-id='992a17fe' mangled-name='kw_type_of_spelling_pointer' visibility='default' elf-symbol-id='kw_type_of_spelling_pointer'/>
    <var-decl name='kw_type_parse_pointer' type-id='9c84cfca' mangled-name='kw_type_parse_pointer' visibility='default' elf-symbol-id='kw_type_parse_pointer'/>
    <var-decl name='kw_type_size_pointer' type-id='4259fada' mangled-name='kw_type_size_pointer' visibility='default' elf-symbol-id='kw_type_size_pointer'/>
    <var-decl name='kw_type_spelling_pointer' type-id='8839520b' mangled-name='kw_type_spelling_pointer' visibility='default' elf-symbol-id='kw_type_spelling_pointer'/>
    <var-decl name='kw_version_pointer' type-id='e5f872ed' mangled-name='kw_version_pointer' visibility='default' elf-symbol-id='kw_version_pointer'/>
    <var-decl name='kw_view_create_pointer' type-id='36ee15a7' mangled-name='kw_view_create_pointer' visibility='default' elf-symbol-id='kw_view_create_pointer'/>
    <var-decl name='kw_view_destroy_pointer' type-id='b614ee05' mangled-name='kw_view_destroy_pointer' visibility='default' elf-symbol-id='kw_view_destroy_pointer'/>
    <var-decl name='kw_wells_apply_pointer' type-id='2b39bee4' mangled-name='kw_wells_apply_pointer' visibility='default' elf-symbol-id='kw_wells_apply_pointer'/>
    <var-decl name='kw_wells_create_pointer' type-id='106fb194' mangled-name='kw_wells_create_pointer' visibility='default' elf-symbol-id='kw_wells_create_pointer'/>
    <var-decl name='kw_wells_destroy_pointer' type-id='da8583a8' mangled-name='kw_wells_destroy_pointer' visibility='default' elf-symbol-id='kw_wells_destroy_pointer'/>
    <var-decl name='kw_wells_set_values_pointer' type-id='462f0830' mangled-name='kw_wells_set_values_pointer' visibility='default' elf-symbol-id='kw_wells_set_values_pointer'/>
    <var-decl name='kw_mpi_team_pointer' type-id='35332333' mangled-name='kw_mpi_team_pointer' visibility='default' elf-symbol-id='kw_mpi_team_pointer'/>
    <var-decl name='kw_mpi_team_of_fortran_pointer' type-id='e462cab9' mangled-name='kw_mpi_team_of_fortran_pointer' visibility='default' elf-symbol-id='kw_mpi_team_of_fortran_pointer'/>
    <function-type size-in-bits='64' id='4e687eec'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='0bbc355e'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='9b3b543e'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='4328d22f'>
      <parameter type-id='0013bf71'/>
      <return type-id='b3ac90c2'/>
    </function-type>
    <function-type size-in-bits='64' id='0cce5a35'>
      <parameter type-id='95e97e5e'/>
      <return type-id='b3ac90c2'/>
    </function-type>
    <function-type size-in-bits='64' id='403dbc71'>
      <return type-id='80f4b756'/>
    </function-type>
    <function-type size-in-bits='64' id='1c14956f'>
      <parameter type-id='a2f174b3'/>
      <return type-id='80f4b756'/>
    </function-type>
    <function-type size-in-bits='64' id='944c5343'>
      <parameter type-id='3981ac8f'/>
      <return type-id='505bed1a'/>
    </function-type>
    <function-type size-in-bits='64' id='a155c6e1'>
      <parameter type-id='2870fe04'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='45bcbfc5'/>
    </function-type>
    <function-type size-in-bits='64' id='60e6adad'>
      <parameter type-id='e5b34728'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='d0e581fd'/>
    </function-type>
    <function-type size-in-bits='64' id='2ed12e66'>
      <parameter type-id='4dd312b8'/>
      <return type-id='9f57d660'/>
    </function-type>
    <function-type size-in-bits='64' id='2bdc76de'>
      <parameter type-id='4dd312b8'/>
      <return type-id='612c8da8'/>
    </function-type>
    <function-type size-in-bits='64' id='8218cad4'>
      <parameter type-id='2870fe04'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='612c8da8'/>
    </function-type>
    <function-type size-in-bits='64' id='ac61f21d'>
      <parameter type-id='2001d4fd'/>
      <return type-id='d027808c'/>
    </function-type>
    <function-type size-in-bits='64' id='3dcf77b0'>
      <parameter type-id='3981ac8f'/>
      <return type-id='48f1349b'/>
    </function-type>
    <function-type size-in-bits='64' id='7db0ed4a'>
      <parameter type-id='3981ac8f'/>
      <return type-id='7cb65c01'/>
    </function-type>
    <function-type size-in-bits='64' id='ae257109'>
      <parameter type-id='3bee4966'/>
      <return type-id='a5b1772d'/>
    </function-type>
    <function-type size-in-bits='64' id='fa1192a7'>
      <parameter type-id='3bee4966'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='0a7f14b9'/>
    </function-type>
    <function-type size-in-bits='64' id='f3163c6d'>
      <parameter type-id='5b888420'/>
      <return type-id='b67b7603'/>
    </function-type>
    <function-type size-in-bits='64' id='8fdee993'>
      <parameter type-id='612c8da8'/>
      <parameter type-id='80f4b756'/>
      <return type-id='c85650b8'/>
    </function-type>
    <function-type size-in-bits='64' id='fbb50169'>
      <parameter type-id='b59d7dce'/>
      <return type-id='6e11d1e8'/>
    </function-type>
    <function-type size-in-bits='64' id='231febfa'>
      <parameter type-id='4dd312b8'/>
      <return type-id='c97ac304'/>
    </function-type>
    <function-type size-in-bits='64' id='18cf3013'>
      <parameter type-id='75dcc2c3'/>
      <return type-id='a0eb0f08'/>
    </function-type>
    <function-type size-in-bits='64' id='0ebd40c8'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='55e3a4c4'/>
      <parameter type-id='78c01427'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='16b6839a'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='2a929eb2'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='00763ad0'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='0bbc355e'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='1e50a58c'>
      <parameter type-id='4dd312b8'/>
      <parameter type-id='80f4b756'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='00ff9cf9'>
      <parameter type-id='202254cb'/>
      <parameter type-id='d6fb30e8'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='80d53b92'>
      <parameter type-id='aaddd62b'/>
      <parameter type-id='9b23c9ad'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='59b6dc07'>
      <parameter type-id='c97ac304'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='7d3cd834'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='2a5d6925'>
      <parameter type-id='ba7cd31d'/>
      <parameter type-id='80f4b756'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='32f7b226'>
      <parameter type-id='a2f174b3'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='a2f174b3'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='15102adf'>
      <parameter type-id='bf8e5024'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='95994639'>
      <parameter type-id='bf8e5024'/>
      <parameter type-id='c894953d'/>
      <parameter type-id='cb785ebf'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='b4099808'>
      <parameter type-id='bf8e5024'/>
      <parameter type-id='9da381c4'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='f98e95f6'>
      <parameter type-id='75dcc2c3'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='77e785ba'>
      <parameter type-id='7386d4cb'/>
      <parameter type-id='f6c42a9d'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='0debf25a'>
      <parameter type-id='7386d4cb'/>
      <parameter type-id='f6c42a9d'/>
      <parameter type-id='075513f9'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='4cce0030'>
      <parameter type-id='7386d4cb'/>
      <parameter type-id='f6c42a9d'/>
      <parameter type-id='a3400861'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='90ff8cb6'>
      <parameter type-id='75dcc2c3'/>
      <parameter type-id='5dee3529'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='113e548f'>
      <parameter type-id='75dcc2c3'/>
      <parameter type-id='4d3a5a5a'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='07ad4bd3'>
      <parameter type-id='75dcc2c3'/>
      <parameter type-id='80f4b756'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='f7d0b35d'>
      <parameter type-id='75dcc2c3'/>
      <parameter type-id='7d3cd834'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='f0f44a04'>
      <parameter type-id='75dcc2c3'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='9d97b2fc'>
      <parameter type-id='75dcc2c3'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='7d3cd834'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='b0fd09f2'>
      <parameter type-id='75dcc2c3'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='52a72472'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='29fb321d'>
      <parameter type-id='75dcc2c3'/>
      <parameter type-id='fcff8963'/>
      <parameter type-id='977296f5'/>
      <parameter type-id='89398780'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='f4ccf962'>
      <parameter type-id='75dcc2c3'/>
      <parameter type-id='fcff8963'/>
      <parameter type-id='41d0721a'/>
      <parameter type-id='89398780'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='e130d84b'>
      <parameter type-id='75dcc2c3'/>
      <parameter type-id='fcff8963'/>
      <parameter type-id='89398780'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='4bd51965'>
      <parameter type-id='75dcc2c3'/>
      <parameter type-id='fcff8963'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='89398780'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='ee49197c'>
      <parameter type-id='75dcc2c3'/>
      <parameter type-id='d845bd4e'/>
      <parameter type-id='9b08060a'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='3ac37d14'>
      <parameter type-id='75dcc2c3'/>
      <parameter type-id='68667ac4'/>
      <parameter type-id='433cb2c4'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='269b6390'>
      <parameter type-id='75dcc2c3'/>
      <parameter type-id='202254cb'/>
      <parameter type-id='16517af5'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='ac772686'>
      <parameter type-id='75dcc2c3'/>
      <parameter type-id='f9e57959'/>
      <parameter type-id='5f650a11'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='5f6c097a'>
      <parameter type-id='75dcc2c3'/>
      <parameter type-id='8bd89457'/>
      <parameter type-id='f634b8bf'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='67fb521d'>
      <parameter type-id='75dcc2c3'/>
      <parameter type-id='a1da129c'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='983660b2'>
      <parameter type-id='75dcc2c3'/>
      <parameter type-id='a1da129c'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='667413fb'/>
      <parameter type-id='851cc933'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='fa9e2676'>
      <parameter type-id='75dcc2c3'/>
      <parameter type-id='a1da129c'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='124ca00d'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='f43fd2c4'>
      <parameter type-id='75dcc2c3'/>
      <parameter type-id='a1da129c'/>
      <parameter type-id='731dc982'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='d00313af'>
      <parameter type-id='75dcc2c3'/>
      <parameter type-id='7b50a394'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='60376d23'>
      <parameter type-id='75dcc2c3'/>
      <parameter type-id='7408d286'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='ca26feae'>
      <parameter type-id='75dcc2c3'/>
      <parameter type-id='ba7cd31d'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='339657eb'>
      <parameter type-id='75dcc2c3'/>
      <parameter type-id='9da381c4'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='91661314'>
      <parameter type-id='75dcc2c3'/>
      <parameter type-id='7386d4cb'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='580661a7'>
      <parameter type-id='75dcc2c3'/>
      <parameter type-id='7ff8817e'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='9552a00c'>
      <parameter type-id='75dcc2c3'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='0c43e0c5'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='553a4c16'>
      <parameter type-id='75dcc2c3'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='9ca71af8'>
      <parameter type-id='75dcc2c3'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='c55bcd4d'>
      <parameter type-id='75dcc2c3'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b7f9d8e6'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='2e8d181a'>
      <parameter type-id='f733446f'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='14616001'>
      <parameter type-id='6fd30aaa'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='1111af53'>
      <parameter type-id='6fd30aaa'/>
      <parameter type-id='a6370261'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='272de629'>
      <parameter type-id='6fd30aaa'/>
      <parameter type-id='d4fc3ae3'/>
      <parameter type-id='5b3af137'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='e4b6efdf'>
      <parameter type-id='6fd30aaa'/>
      <parameter type-id='6f72d309'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='ae73290b'>
      <parameter type-id='6fd30aaa'/>
      <parameter type-id='96ad6869'/>
      <parameter type-id='63e171df'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='6a9ee742'>
      <parameter type-id='6fd30aaa'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='e235cd5b'>
      <parameter type-id='6fd30aaa'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='a85f5412'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='abc26fc3'>
      <parameter type-id='6fd30aaa'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='80ac7a12'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='fb9c22a7'>
      <parameter type-id='6fd30aaa'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='96ad6869'/>
      <parameter type-id='dd5ce212'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='20e2a820'>
      <parameter type-id='6fd30aaa'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='96ad6869'/>
      <parameter type-id='63e171df'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='6450f672'>
      <parameter type-id='6fd30aaa'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='a2f174b3'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9da381c4'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='afbf9c34'>
      <parameter type-id='6fd30aaa'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='6fd30aaa'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='10257511'>
      <parameter type-id='6fd30aaa'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='6fd30aaa'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='9da381c4'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='dc4c58fe'>
      <parameter type-id='6fd30aaa'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='f0981eec'/>
      <parameter type-id='63e171df'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='8fc2245a'>
      <parameter type-id='6fd30aaa'/>
      <parameter type-id='6fd30aaa'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='9f3db395'>
      <parameter type-id='6fd30aaa'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='94348c8a'>
      <parameter type-id='58ac4c86'/>
      <parameter type-id='505bed1a'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='abb825b5'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='f0f2b39b'>
      <parameter type-id='58ac4c86'/>
      <parameter type-id='70a9977a'/>
      <parameter type-id='fa213f9d'/>
      <parameter type-id='89398780'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='89ddaa36'>
      <parameter type-id='58ac4c86'/>
      <parameter type-id='70a9977a'/>
      <parameter type-id='41d0721a'/>
      <parameter type-id='89398780'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='086173ff'>
      <parameter type-id='58ac4c86'/>
      <parameter type-id='70a9977a'/>
      <parameter type-id='89398780'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='8d27bf46'>
      <parameter type-id='58ac4c86'/>
      <parameter type-id='70a9977a'/>
      <parameter type-id='7acd98a2'/>
      <parameter type-id='89398780'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='7ff7b7f6'>
      <parameter type-id='f8878493'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='de58e78a'>
      <parameter type-id='f655ef3b'/>
      <parameter type-id='1b257e8d'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='f891055d'>
      <parameter type-id='f8878493'/>
      <parameter type-id='7d3cd834'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='462fb240'>
      <parameter type-id='f8878493'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='7408d286'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='f17f375c'>
      <parameter type-id='f8878493'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='89398780'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='794217a7'>
      <parameter type-id='f8878493'/>
      <parameter type-id='7ff8817e'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='6696b15c'>
      <parameter type-id='a7d45bf5'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='53ff83e2'>
      <parameter type-id='a7d45bf5'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='d2036e66'>
      <parameter type-id='a7d45bf5'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='02648d8e'>
      <parameter type-id='a7d45bf5'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='7408d286'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='a49e636a'>
      <parameter type-id='a7d45bf5'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9da381c4'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='3b4eceb2'>
      <parameter type-id='a7d45bf5'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='6fd30aaa'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='ce1e0088'>
      <parameter type-id='a7d45bf5'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='6fd30aaa'/>
      <parameter type-id='179595bf'/>
      <parameter type-id='f44b8ab9'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='07c3a767'>
      <parameter type-id='a7d45bf5'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='6fd30aaa'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='97e816e5'>
      <parameter type-id='a7d45bf5'/>
      <parameter type-id='a85f5412'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='c4976a12'>
      <parameter type-id='a7d45bf5'/>
      <parameter type-id='fbf60bc3'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='1414e223'>
      <parameter type-id='a7d45bf5'/>
      <parameter type-id='dbc827e5'/>
      <parameter type-id='7d3cd834'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='37544f2e'>
      <parameter type-id='a7d45bf5'/>
      <parameter type-id='a2f174b3'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='c5b61198'>
      <parameter type-id='a7d45bf5'/>
      <parameter type-id='55cee8bd'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='337f9379'>
      <parameter type-id='a7d45bf5'/>
      <parameter type-id='58ac4c86'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='b4bd0be4'>
      <parameter type-id='ce4a867d'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='3953ebc4'>
      <parameter type-id='ce4a867d'/>
      <parameter type-id='c894953d'/>
      <parameter type-id='89398780'/>
      <parameter type-id='89398780'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='6c5ab4d1'>
      <parameter type-id='ce4a867d'/>
      <parameter type-id='80f4b756'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='62e64dc1'>
      <parameter type-id='ce4a867d'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='c894953d'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='d243c86a'>
      <parameter type-id='ce4a867d'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='c894953d'/>
      <parameter type-id='89398780'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='02757125'>
      <parameter type-id='ce4a867d'/>
      <parameter type-id='a85f5412'/>
      <parameter type-id='95660c79'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='7bd56248'>
      <parameter type-id='ce4a867d'/>
      <parameter type-id='a1da129c'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='124ca00d'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='ffc133c1'>
      <parameter type-id='ce4a867d'/>
      <parameter type-id='7408d286'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='d605b081'>
      <parameter type-id='ce4a867d'/>
      <parameter type-id='9da381c4'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='1b6c38c8'>
      <parameter type-id='ce4a867d'/>
      <parameter type-id='a7d45bf5'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='30ef812f'>
      <parameter type-id='ce4a867d'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='7408d286'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='f4afa354'>
      <parameter type-id='ce4a867d'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='7408d286'/>
      <parameter type-id='7408d286'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='5c3af060'>
      <parameter type-id='40359c61'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='883fc4c8'>
      <parameter type-id='40359c61'/>
      <parameter type-id='02dd7695'/>
      <parameter type-id='377118e5'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='dbc8ca98'>
      <parameter type-id='40359c61'/>
      <parameter type-id='6c00c5df'/>
      <parameter type-id='320a784b'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='98ad1802'>
      <parameter type-id='40359c61'/>
      <parameter type-id='d66925b3'/>
      <parameter type-id='e5007fb9'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='8b795af3'>
      <parameter type-id='40359c61'/>
      <parameter type-id='89398780'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='d11a9d9a'>
      <parameter type-id='40359c61'/>
      <parameter type-id='6fd30aaa'/>
      <parameter type-id='6fd30aaa'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='42e13eb3'>
      <parameter type-id='40359c61'/>
      <parameter type-id='6fd30aaa'/>
      <parameter type-id='6fd30aaa'/>
      <parameter type-id='6fd30aaa'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='5784705a'>
      <parameter type-id='40359c61'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='50749638'>
      <parameter type-id='d0522229'/>
      <parameter type-id='6fd30aaa'/>
      <parameter type-id='c4aa5dc4'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='fa3e8e9e'>
      <parameter type-id='67f35dcb'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='f60b457b'>
      <parameter type-id='67f35dcb'/>
      <parameter type-id='80f4b756'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='7c6ad98c'>
      <parameter type-id='67f35dcb'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='20729608'>
      <parameter type-id='67f35dcb'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='a37ad504'>
      <parameter type-id='67f35dcb'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9da381c4'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='58e72969'>
      <parameter type-id='67f35dcb'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='cb785ebf'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='fbdc405c'>
      <parameter type-id='67f35dcb'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='6fd30aaa'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='67fd9dd9'>
      <parameter type-id='67f35dcb'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='6fd30aaa'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='7116414d'>
      <parameter type-id='67f35dcb'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='26eec5c2'>
      <parameter type-id='67f35dcb'/>
      <parameter type-id='9ecb1ee1'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='cba6bcce'>
      <parameter type-id='67f35dcb'/>
      <parameter type-id='fecc78f5'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='7b54b2ed'>
      <parameter type-id='67f35dcb'/>
      <parameter type-id='974bfaf8'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='bbf104ed'>
      <parameter type-id='67f35dcb'/>
      <parameter type-id='dbc827e5'/>
      <parameter type-id='7d3cd834'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='fe885e58'>
      <parameter type-id='67f35dcb'/>
      <parameter type-id='a2f174b3'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='7d73d379'>
      <parameter type-id='67f35dcb'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='9da381c4'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='a378eaa4'>
      <parameter type-id='4546a867'/>
      <parameter type-id='6fd30aaa'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='a22778a4'>
      <parameter type-id='30a2e68d'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='092c292e'>
      <parameter type-id='30a2e68d'/>
      <parameter type-id='6fd30aaa'/>
      <parameter type-id='6fd30aaa'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='3d8db506'>
      <parameter type-id='30a2e68d'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='6cb47a9c'>
      <parameter type-id='35494aa5'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='75ffd391'>
      <parameter type-id='60c005cd'/>
      <parameter type-id='80f4b756'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='2a0f91aa'>
      <parameter type-id='60c005cd'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='ad62946c'>
      <parameter type-id='3262978f'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='c9667128'>
      <parameter type-id='3262978f'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9da381c4'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='fab9a3f5'>
      <parameter type-id='3262978f'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='9da381c4'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='9c4cb610'>
      <parameter type-id='3262978f'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='6fd30aaa'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='af757d3e'>
      <parameter type-id='3262978f'/>
      <parameter type-id='5051b4d8'/>
      <parameter type-id='9da381c4'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='138cf1f6'>
      <parameter type-id='3262978f'/>
      <parameter type-id='5051b4d8'/>
      <parameter type-id='6fd30aaa'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='05c2c3f4'>
      <parameter type-id='3262978f'/>
      <parameter type-id='5051b4d8'/>
      <parameter type-id='6fd30aaa'/>
      <parameter type-id='698f87a9'/>
      <parameter type-id='cb785ebf'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='34a1f1b5'>
      <parameter type-id='3262978f'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='9da381c4'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='7999850a'>
      <parameter type-id='3262978f'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='f5b23a11'>
      <parameter type-id='e8fec143'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='8532bb4f'>
      <parameter type-id='e8fec143'/>
      <parameter type-id='6fd30aaa'/>
      <parameter type-id='6fd30aaa'/>
      <parameter type-id='9ea63f64'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='debb03a6'>
      <parameter type-id='7ca3df60'/>
      <parameter type-id='2c38959e'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='883d132c'>
      <parameter type-id='7ca3df60'/>
      <parameter type-id='9da381c4'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='bdf1c022'>
      <parameter type-id='eaf67929'/>
      <parameter type-id='6fd30aaa'/>
      <parameter type-id='6fd30aaa'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='3abeb55e'>
      <parameter type-id='eaf67929'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='a548b98b'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='ac875484'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='6fd30aaa'/>
      <parameter type-id='6fd30aaa'/>
      <return type-id='ba7cd31d'/>
    </function-type>
    <function-type size-in-bits='64' id='d9476140'>
      <parameter type-id='4dd312b8'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='fd93765c'>
      <parameter type-id='f8878493'/>
      <return type-id='75dcc2c3'/>
    </function-type>
    <function-type size-in-bits='64' id='79b60c21'>
      <parameter type-id='40359c61'/>
      <return type-id='6fd30aaa'/>
    </function-type>
    <function-type size-in-bits='64' id='bd85ad8c'>
      <parameter type-id='f8878493'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='a7d45bf5'/>
    </function-type>
    <function-type size-in-bits='64' id='f9ec7335'>
      <parameter type-id='7ca3df60'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='a7d45bf5'/>
    </function-type>
    <function-type size-in-bits='64' id='0dce9f9a'>
      <parameter type-id='f8878493'/>
      <return type-id='60c005cd'/>
    </function-type>
    <function-type size-in-bits='64' id='dc602929'>
      <parameter type-id='f8878493'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='7ca3df60'/>
    </function-type>
    <function-type size-in-bits='64' id='280846d1'>
      <parameter type-id='4dd312b8'/>
      <return type-id='9c313c2d'/>
    </function-type>
    <function-type size-in-bits='64' id='951c4a80'>
      <parameter type-id='a2f174b3'/>
      <return type-id='b59d7dce'/>
    </function-type>
    <function-type size-in-bits='64' id='99af864c'>
      <parameter type-id='75dcc2c3'/>
      <return type-id='9c313c2d'/>
    </function-type>
    <function-type size-in-bits='64' id='1c748af2'>
      <parameter type-id='4dd312b8'/>
      <parameter type-id='80f4b756'/>
      <parameter is-variadic='yes'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='0203e471'>
      <parameter type-id='d5d2b0cc'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='9de9e7b2'>
      <parameter type-id='55cee8bd'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='4703f5d5'>
      <parameter type-id='bf8e5024'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='5b17dfd0'>
      <parameter type-id='75dcc2c3'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='9f443f44'>
      <parameter type-id='75dcc2c3'/>
      <parameter type-id='c894953d'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='6e9a800a'>
      <parameter type-id='75dcc2c3'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='7f971eb0'>
      <parameter type-id='f8dbeb1f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='8f26f66b'>
      <parameter type-id='6fd30aaa'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='73ce0937'>
      <parameter type-id='58ac4c86'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='ad878738'>
      <parameter type-id='f8878493'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='c3ede02a'>
      <parameter type-id='a7d45bf5'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='c60517fa'>
      <parameter type-id='a7d45bf5'/>
      <parameter type-id='c894953d'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='aa1668c6'>
      <parameter type-id='ce4a867d'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='4624fe76'>
      <parameter type-id='ce4a867d'/>
      <parameter type-id='c894953d'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='ca183eae'>
      <parameter type-id='40359c61'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='0d35a1ae'>
      <parameter type-id='d0522229'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='ccebc1a0'>
      <parameter type-id='67f35dcb'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='0f168914'>
      <parameter type-id='67f35dcb'/>
      <parameter type-id='c894953d'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='386f4360'>
      <parameter type-id='4546a867'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='9608711a'>
      <parameter type-id='30a2e68d'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='5c5c21ce'>
      <parameter type-id='60c005cd'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='558f04d4'>
      <parameter type-id='3262978f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='2d00a978'>
      <parameter type-id='3262978f'/>
      <parameter type-id='c894953d'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='866c1600'>
      <parameter type-id='e8fec143'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='cca1b761'>
      <parameter type-id='7ca3df60'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='7fb65c8e'>
      <parameter type-id='eaf67929'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='c5c76c9c'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='a1177ec9'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='92d78ca6'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='48362425'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='23f32d6a'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='a191347a'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='8386d592'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
</abi-corpus>
