cmake_minimum_required(VERSION 3.16)
project(BallGame LANGUAGES C)

# Inside Walkerscope's own build, the target already exists.
if(NOT TARGET Walkerscope::c)
    find_package(Walkerscope 0.2 REQUIRED)
endif()

add_executable(ball-game ball-game.c)
target_link_libraries(ball-game PRIVATE Walkerscope::c $<$<NOT:$<PLATFORM_ID:Windows>>:m>)
