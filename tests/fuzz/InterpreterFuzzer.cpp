// Enforce Script, run: its Main(), and its class Thing on a server and a client.

#include "sim/enforce/syntax/Parser.h"
#include "sim/scripted/scenario/Scripts.h"
#include "tests/fuzz/Fuzzer.h"

using namespace walkerscope;

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    return fuzz::tryInput(data, size, [](ByteView input) {
        auto scripts = std::make_shared<sim::Scripts>(std::vector<enforce::Source>{
            {enforce::parseScript("input.c", input)},
            {enforce::parseScript("start.c", "class Start { static void Go() { Main(); } }")}});
        const bool hasThing = input.find("class Thing") != ByteView::npos;
        const std::string text =
            std::string("duration = 0.3\nscript.mods = ['input.c']\nclient = [{name = 'ada', join = 0.1}]\n") +
            (hasThing ? "entity = [{name = 'thing', components = ['Thing'], owner = 'ada'}]\naction = [{at = 0, do = "
                        "'call', method = 'Thing.Go'}, {at = 0.2, do = 'call', on = 'ada', method = 'Thing.Go'}, {at = "
                        "0.25, do = 'delete', entity = 'thing'}]"
                      : "action = [{at = 0, do = 'call', method = 'Start.Go'}]");
        const auto simulation =
            sim::parseScenario(text, "scenario", {}, [&scripts](const sim::ScriptPaths&) { return scripts; })->start();
        while (!simulation->finished())
            simulation->step();
    });
}
