cmake_minimum_required(VERSION 3.20)
project(fdtd C)
include(mpi.cmake)
