#pragma once

/// The parts of the benchmark. Each prints its own rows.
namespace roomtone::test::bench {

void demo();
void latency();
void worst_block();
void messages();
void tuning();
void scenes();
void sounds();
void scripts();
void bank();
/// It waits for minutes on sound servers, so it runs only when it is named.
void devices();

}  // namespace roomtone::test::bench
