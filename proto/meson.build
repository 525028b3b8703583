proto_dep = protobuf_c_dep
