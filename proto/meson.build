schema = files('graph_profile.proto')
protoc = find_program('protoc', native: true)
protoc_gen_c = find_program('protoc-gen-c', native: true)

schema_sources = custom_target('schema',
  input: schema,
  output: ['@BASENAME@.pb-c.c', '@BASENAME@.pb-c.h'],
  command: [protoc, '--plugin=protoc-gen-c=' + protoc_gen_c.full_path(),
    '--proto_path=@CURRENT_SOURCE_DIR@', '--c_out=@OUTDIR@', '@INPUT@'])

# Hidden, since the generated symbols would replace those of an application that
# compiles the same schema.
proto_dep = declare_dependency(
  sources: schema_sources[1],
  include_directories: include_directories('.'),
  link_with: static_library('schema', schema_sources,
    dependencies: protobuf_c_dep,
    gnu_symbol_visibility: 'hidden'),
  dependencies: protobuf_c_dep)

install_data(schema, install_dir: get_option('datadir') / meson.project_name())
