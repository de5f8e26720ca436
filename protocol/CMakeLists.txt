set(generated ${PROJECT_BINARY_DIR}/generated/protocol)
file(MAKE_DIRECTORY ${generated}/schema)

set(CAPNPC_SRC_PREFIX ${PROJECT_SOURCE_DIR})
set(CAPNPC_OUTPUT_DIR ${PROJECT_BINARY_DIR}/generated)
capnp_generate_cpp(schemaSources schemaHeaders schema/state.capnp schema/frame.capnp schema/wire.capnp)
add_library(walkerscope_schema STATIC ${schemaSources})
target_include_directories(walkerscope_schema SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(walkerscope_schema PUBLIC CapnProto::capnp)
target_compile_options(walkerscope_schema PRIVATE
    $<$<CXX_COMPILER_ID:Clang>:-include${CMAKE_CURRENT_SOURCE_DIR}/CapnpOnClang.h>)

add_executable(field-generator FieldGenerator.cpp)
walkerscope_target_defaults(field-generator)
target_link_libraries(field-generator PRIVATE walkerscope_schema fmt::fmt)
add_custom_command(OUTPUT ${generated}/Fields.h ${generated}/FieldRows.inc
    COMMAND field-generator ${generated} DEPENDS field-generator COMMENT "Deriving the field table from the schema")

set(above "sim/|recordings/|inspector/|app/|Q|bt")
walkerscope_library(protocol
    SOURCES Codec.cpp FieldTable.cpp FrameCodec.cpp Header.cpp HeaderCodec.cpp Limits.cpp State.cpp Terrain.cpp Text.cpp
            Tick.cpp Value.cpp ${generated}/Fields.h ${generated}/FieldRows.inc
    FORBID "${above}|zmq"
    PRIVATE walkerscope_schema fmt::fmt)

walkerscope_library(publisher
    SOURCES Address.cpp ConnectionWatch.cpp Network.cpp Publisher.cpp Subscriber.cpp
    FORBID "${above}"
    PUBLIC Walkerscope::protocol
    PRIVATE PkgConfig::ZeroMQ Threads::Threads fmt::fmt)
