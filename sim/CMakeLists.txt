find_package(tomlplusplus REQUIRED)

file(GLOB scenarios CONFIGURE_DEPENDS scenarios/*.toml)
walkerscope_embed(sim/Scenarios.inc ${scenarios})
walkerscope_embed(sim/Catalogue.inc loadout/catalogue.toml)

add_library(walkerscope_bullet INTERFACE)
target_include_directories(walkerscope_bullet SYSTEM INTERFACE ${BULLET_INCLUDE_DIRS})
target_link_libraries(walkerscope_bullet INTERFACE
    ${BULLET_DYNAMICS_LIBRARY} ${BULLET_COLLISION_LIBRARY} ${BULLET_MATH_LIBRARY})

walkerscope_library(sim
    SOURCES Context.cpp Simulation.cpp Tuning.cpp
            jump/JumpAuthority.cpp jump/JumpPlayer.cpp
            loadout/Mounts.cpp loadout/SwapBars.cpp
            machines/Authority.cpp machines/Client.cpp machines/Combat.cpp machines/Copy.cpp machines/Machine.cpp
            machines/Server.cpp
            net/Replicated.cpp
            physics/Hills.cpp physics/Legs.cpp physics/Mover.cpp physics/Rig.cpp physics/Shots.cpp physics/World.cpp
            scenario/ActionReader.cpp scenario/BuiltIns.cpp scenario/CatalogueReader.cpp scenario/Overrides.cpp
            scenario/Prescan.cpp scenario/ScenarioReader.cpp scenario/ScenarioText.cpp scenario/Table.cpp
            scenario/TomlWriter.cpp
            shield/Shield.cpp shield/ShieldRules.cpp
            show/Show.cpp
            wreck/Posture.cpp
    FORBID "recordings/|inspector/|app/|Q|zmq|chrono|thread"
    PUBLIC Walkerscope::protocol
    PRIVATE walkerscope_bullet tomlplusplus::tomlplusplus fmt::fmt)
