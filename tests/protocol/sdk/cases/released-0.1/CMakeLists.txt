cmake_minimum_required(VERSION 3.25)
project(ReleasedNames CXX)

find_package(Walkerscope 0.1 REQUIRED)
add_executable(released-names ReleasedNames.cpp)
target_link_libraries(released-names PRIVATE Walkerscope::publisher)
