find_package(tomlplusplus REQUIRED)

walkerscope_library(hunt
    SOURCES Grounds.cpp Hunt.cpp RandomScenario.cpp Shrinker.cpp Variation.cpp
    FORBID "Q"
    PUBLIC Walkerscope::reports
    PRIVATE tomlplusplus::tomlplusplus Threads::Threads)
