# What games link, installed as Walkerscope::publisher. It is shared and holds the whole protocol layer, so that a
# game needs no development files of Cap'n Proto, ZeroMQ or fmt.
add_library(walkerscope_game SHARED
    GamePublisher.cpp
    $<TARGET_OBJECTS:walkerscope_schema> $<TARGET_OBJECTS:walkerscope_protocol> $<TARGET_OBJECTS:walkerscope_publisher>)
walkerscope_target_defaults(walkerscope_game)
target_link_libraries(walkerscope_game PRIVATE Walkerscope::publisher)
target_compile_features(walkerscope_game INTERFACE cxx_std_20)
set_target_properties(walkerscope_game PROPERTIES
    OUTPUT_NAME walkerscope-publisher
    EXPORT_NAME publisher
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
    INTERFACE_INCLUDE_DIRECTORIES ""
    INTERFACE_SYSTEM_INCLUDE_DIRECTORIES "")
