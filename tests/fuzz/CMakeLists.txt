# libFuzzer programs, which need clang. Run one as `build/tests/fuzz/fuzz_python -max_total_time=30`.
foreach(layer support syntax transform)
  target_compile_options(${layer} PRIVATE -fsanitize=fuzzer-no-link,address,undefined
                                          -fno-sanitize-recover=all)
  target_link_options(${layer} INTERFACE -fsanitize=address,undefined)
endforeach()

foreach(subject contracts python simpl)
  add_executable(fuzz_${subject} ${subject}.cpp)
  target_compile_options(fuzz_${subject} PRIVATE -fsanitize=fuzzer,address,undefined)
  target_link_options(fuzz_${subject} PRIVATE -fsanitize=fuzzer)
  target_link_libraries(fuzz_${subject} PRIVATE transform)
endforeach()
