include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/interrater)

install(DIRECTORY include/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS interrater EXPORT interrater INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT interrater
  FILE interrater-targets.cmake NAMESPACE interrater:: DESTINATION ${package_dir})

write_basic_package_version_file(interrater-config-version.cmake
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES
  cmake/boost_math.cmake
  cmake/interrater-config.cmake
  ${PROJECT_BINARY_DIR}/interrater-config-version.cmake
  DESTINATION ${package_dir})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/interrater)
