# A project of its own that uses the installed library:
#     cmake -S examples -B mine -DCMAKE_PREFIX_PATH=PREFIX && cmake --build mine && mine/who_wins
cmake_minimum_required(VERSION 3.22)
project(who_wins LANGUAGES CXX)

find_package(cycles 0.1 REQUIRED)
add_executable(who_wins who_wins.cpp)
target_link_libraries(who_wins PRIVATE cycles::cycles)
