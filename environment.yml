# For machines without root:  conda env create -f environment.yml && conda activate cycles
# For the GPU, load the cluster's CUDA module (12 or later) too, or add cuda-nvcc and cuda-cudart-static.
# For several machines, load its MPI module too, or add openmpi.
name: cycles
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx >=12,<15
  - cmake >=3.22
  - ninja
  - benchmark
  - ccache
  - cccl
  - cli11
  - fmt
  - gmock
  - graphviz
  - gtest
  - libboost-headers
  - libhwy
  - libutf8proc
  - nauty
  - networkx
  - nlohmann_json
  - pip
  - pugixml
  - python >=3.11
  - tbb-devel
  - xxhash
  - zlib
  - zstd
