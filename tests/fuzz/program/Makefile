# The fuzzer, which needs clang. Only the parsers are built again with its instrumentation; all else
# comes from the libraries in BUILD. Run from the top of the checkout.
PARSERS = $(wildcard src/io/*.c src/io/checkpoint/*.c src/source/*.c src/source/*/*.c src/expr/*.c src/store/*.c src/settings/par*.c \
                     src/tune/formats/*.c src/tune/tables/*.c modules/job/document*.c) \
          $(addprefix modules/job/kernels/,bind.c edges.c entries.c grid.c inputs.c kind.c let.c named.c \
                                           numbers.c points.c solve.c until.c variables.c) \
          $(addprefix src/base/,csv.c json.c number.c plain.c suggest.c text.c type.c) \
          $(addprefix src/tune/search/,count.c replay.c tunables.c) src/settings/settings.c \
          src/native/parameters.c src/native/source.c src/tune/message.c \
          modules/lbm/check.c modules/lbm/checkpoint.c \
          modules/skeleton/declare.c modules/skeleton/element.c \
          $(addprefix modules/job/case/,read.c faces.c heat.c obstacles.c placing.c schedule.c units.c values.c) \
          modules/job/constants.c \
          $(addprefix cli/tuning/,charts.c journal.c report.c summary.c t4.c) cli/flags.c
OBJECTS = $(patsubst %.c,$(BUILD)/fuzz/%.o,$(wildcard tests/fuzz/program/*.c) $(PARSERS))
SANITIZE = -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all

# Following each comparison of the edit distance would take most of the time.
$(BUILD)/fuzz/src/base/suggest.o: SANITIZE += -fno-sanitize=fuzzer,fuzzer-no-link

$(BUILD)/fuzz/fuzzer: $(OBJECTS) $(BUILD)/cli/libkernwise_cli.a $(BUILD)/libkernwise.a
	clang $(SANITIZE) $^ -o $@ -ljansson -lxxhash -lz -lcsv -lyaml -lpng -l:libgomp.so.1 -lm

$(BUILD)/fuzz/%.o: %.c
	@mkdir -p $(@D)
	clang -std=c11 -D_GNU_SOURCE -gline-tables-only -MMD -MP $(SANITIZE) \
	    -Iinclude -Isrc -Icli -Imodules -c $< -o $@

-include $(OBJECTS:.o=.d)
