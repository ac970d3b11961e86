# The everyday commands. Each first installs the Debian packages that it lacks.
# The build itself is CMake's: give it options with CMAKE_FLAGS.
BUILD ?= build
CMAKE_FLAGS ?=
JOBS ?= $(shell nproc)

.PHONY: all run test test-wide lint clean

all:
	@scripts/install-packages.sh build
	@cmake -S . -B "$(BUILD)" -G Ninja --log-level=WARNING $(CMAKE_FLAGS)
	@cmake --build "$(BUILD)"

run: all
	"$(BUILD)/kernwise" run examples/wave/wave.yaml

test:
	@scripts/install-packages.sh build test
	@$(MAKE) --no-print-directory all CMAKE_FLAGS="-DKERNWISE_TESTS=ON $(CMAKE_FLAGS)"
	ctest --test-dir "$(BUILD)" -j$(JOBS) --output-on-failure --no-tests=error $(CTEST_FLAGS)

# Other people's drivers, MPICH and aarch64. PEERS names some of them.
test-wide:
	@scripts/install-packages.sh build test wide
	@$(MAKE) --no-print-directory all CMAKE_FLAGS="-DKERNWISE_TESTS=ON $(CMAKE_FLAGS)"
	scripts/test-wide.sh "$(BUILD)" $(PEERS)

lint:
	@scripts/install-packages.sh build test lint
	@$(MAKE) --no-print-directory all CMAKE_FLAGS="-DKERNWISE_TESTS=ON $(CMAKE_FLAGS)"
	scripts/lint.sh "$(BUILD)"

clean:
	rm -rf "$(BUILD)"
