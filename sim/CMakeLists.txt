file(GLOB scenarios CONFIGURE_DEPENDS walker/scenarios/*.toml)
walkerscope_embed(sim/Scenarios.inc ${scenarios})
walkerscope_embed(sim/Catalogue.inc walker/loadout/catalogue.toml)

add_library(walkerscope_bullet INTERFACE)
target_include_directories(walkerscope_bullet SYSTEM INTERFACE ${BULLET_INCLUDE_DIRS})
target_link_libraries(walkerscope_bullet INTERFACE
    ${BULLET_DYNAMICS_LIBRARY} ${BULLET_COLLISION_LIBRARY} ${BULLET_MATH_LIBRARY})

walkerscope_library(sim FOLDERS engine net physics walker walker/body walker/combat walker/jump walker/loadout
        walker/machines walker/replication walker/shield walker/presentation walker/wreck
    PUBLIC Walkerscope::protocol
    PRIVATE walkerscope_bullet fmt::fmt)

set_source_files_properties(physics/Trigonometry.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

walkerscope_library(scenario FOLDERS scenario walker/scenario
    PUBLIC Walkerscope::sim
    PRIVATE Walkerscope::toml fmt::fmt)
target_link_libraries(walkerscope_sim PUBLIC Walkerscope::scenario)

file(GLOB engineScripts CONFIGURE_DEPENDS enforce/engine/*.c)
walkerscope_embed(sim/Engine.inc ${engineScripts})
walkerscope_library(interpreter FOLDERS enforce/compile enforce/run enforce/library
    PUBLIC Walkerscope::enforce)
# GCC would merge the executor's jumps into one, and would join a value's two words in stores that stall the next read.
set_source_files_properties(enforce/run/Executor.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
    COMPILE_OPTIONS "$<$<CXX_COMPILER_ID:GNU>:-fno-gcse;-fno-crossjumping;-fno-tree-slp-vectorize>")
walkerscope_library(scripted FOLDERS scripted scripted/debug scripted/engine scripted/machine scripted/network
        scripted/record scripted/scenario scripted/world walker/scripted
    PUBLIC Walkerscope::interpreter Walkerscope::sim Walkerscope::toml
    PRIVATE Walkerscope::logRecords)
target_link_libraries(walkerscope_scenario PUBLIC Walkerscope::scripted)

walkerscope_library(enforce FOLDERS enforce/syntax enforce/names enforce/lint enforce/lint/rules
    PUBLIC Walkerscope::protocol fmt::fmt)
