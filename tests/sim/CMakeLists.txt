walkerscope_library(testScene
    SOURCES Scene.cpp
    PUBLIC Walkerscope::sim Walkerscope::testSupport fmt::fmt)

foreach(name BuiltInTest CombatTest LoadoutTest MovementTest NetworkTest PinnedFramesTest PropertyTest ScenarioFileTest WreckTest)
    walkerscope_test(${name} LINK Walkerscope::testScene)
endforeach()
add_dependencies(ScenarioFileTest walkerscope)
target_compile_options(PinnedFramesTest PRIVATE -O2)
