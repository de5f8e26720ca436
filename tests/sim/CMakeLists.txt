walkerscope_library(testScene
    SOURCES Scene.cpp
    PUBLIC Walkerscope::sim Qt6::Test fmt::fmt)

foreach(name BuiltInTest CombatTest LoadoutTest MovementTest NetworkTest PropertyTest ScenarioFileTest WreckTest)
    walkerscope_test(${name} LINK Walkerscope::testScene)
endforeach()
add_dependencies(ScenarioFileTest walkerscope)
