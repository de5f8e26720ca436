cmake_minimum_required(VERSION 3.16)
project(TinyGame LANGUAGES CXX)

find_package(Walkerscope 0.1 REQUIRED)

add_executable(tiny-game TinyGame.cpp)
target_link_libraries(tiny-game PRIVATE Walkerscope::publisher)
