set(generated ${PROJECT_BINARY_DIR}/generated/protocol/schema)
file(MAKE_DIRECTORY ${generated})

set(CAPNPC_SRC_PREFIX ${PROJECT_SOURCE_DIR})
set(CAPNPC_OUTPUT_DIR ${PROJECT_BINARY_DIR}/generated)
capnp_generate_cpp(schemaSources schemaHeaders schema/state.capnp schema/frame.capnp schema/wire.capnp)
add_library(walkerscope_schema STATIC ${schemaSources})
target_include_directories(walkerscope_schema SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(walkerscope_schema PUBLIC CapnProto::capnp)
target_compile_options(walkerscope_schema PRIVATE
    $<$<CXX_COMPILER_ID:Clang>:-include${CMAKE_CURRENT_SOURCE_DIR}/schema/CapnpOnClang.h>)

if(NOT TARGET field-generator)
    add_executable(field-generator schema/FieldGenerator.cpp)
    walkerscope_target_defaults(field-generator)
    target_link_libraries(field-generator PRIVATE walkerscope_schema fmt::fmt)
endif()
add_custom_command(OUTPUT ${generated}/Fields.h ${generated}/FieldRows.inc
    COMMAND field-generator ${generated} DEPENDS field-generator COMMENT "Deriving the field table from the schema")

walkerscope_library(protocol FOLDERS base model codec walker
    SOURCES ${generated}/Fields.h ${generated}/FieldRows.inc
    PRIVATE walkerscope_schema fmt::fmt)

walkerscope_library(toml FOLDERS codec/toml walker/toml
    PUBLIC Walkerscope::protocol tomlplusplus::tomlplusplus
    PRIVATE fmt::fmt)

walkerscope_library(logRecords FOLDERS codec/log
    PUBLIC Walkerscope::protocol
    PRIVATE fmt::fmt)
walkerscope_optimise_fully(walkerscope_logRecords)

walkerscope_library(transport FOLDERS transport
    PUBLIC Walkerscope::protocol
    PRIVATE PkgConfig::ZeroMQ Threads::Threads fmt::fmt)

# The library that games link, installed as Walkerscope::publisher. It is shared and contains the whole protocol layer,
# so that a game needs no development files of Cap'n Proto, ZeroMQ or fmt.
add_library(walkerscope_sdk SHARED
    sdk/CInterface.cpp sdk/GamePublisher.cpp sdk/Watched.cpp $<TARGET_OBJECTS:walkerscope_toml>
    $<TARGET_OBJECTS:walkerscope_schema> $<TARGET_OBJECTS:walkerscope_protocol> $<TARGET_OBJECTS:walkerscope_transport>)
walkerscope_target_defaults(walkerscope_sdk)
target_link_libraries(walkerscope_sdk PRIVATE Walkerscope::transport Walkerscope::toml)
target_compile_features(walkerscope_sdk INTERFACE cxx_std_20)
set_target_properties(walkerscope_sdk PROPERTIES
    OUTPUT_NAME walkerscope-publisher
    EXPORT_NAME publisher
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
    INTERFACE_INCLUDE_DIRECTORIES ""
    INTERFACE_SYSTEM_INCLUDE_DIRECTORIES "")

if(WIN32)
    set_target_properties(walkerscope_sdk PROPERTIES PREFIX "")
    target_link_options(walkerscope_sdk PRIVATE LINKER:--export-all-symbols LINKER:--exclude-libs,ALL)
endif()

# The same library for C projects, which must not be required to support C++20.
add_library(walkerscope_c INTERFACE)
add_library(Walkerscope::c ALIAS walkerscope_c)
set_target_properties(walkerscope_c PROPERTIES EXPORT_NAME c)
configure_file(sdk/walkerscope.h ${PROJECT_BINARY_DIR}/generated/c/walkerscope/walkerscope.h COPYONLY)
target_include_directories(walkerscope_c INTERFACE $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/generated/c>)
target_link_libraries(walkerscope_c INTERFACE $<LINK_ONLY:walkerscope_sdk>)
