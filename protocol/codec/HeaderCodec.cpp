#include "protocol/codec/CodecParts.h"

namespace walkerscope::codec {
namespace {

std::vector<float> readNumbers(capnp::List<float>::Reader in, const char* what, std::size_t limit)
{
    const auto finite = [what](float number) {
        if (!std::isfinite(number))
            throw Error(fmt::format("the header's {} must be finite", what));
        return number;
    };
    return readList(in, what, finite, limit);
}

Terrain readTerrain(schema::Terrain::Reader in)
{
    if (in.getHeights().size() == 0)
        return {};
    const std::size_t side = in.getSide();
    const bool spacingFits = in.getSpacing() >= 0.01F && in.getSpacing() <= 1e6F;
    if (side * side != in.getHeights().size() || !spacingFits)
        throw Error("the terrain needs side x side heights and a spacing of 0.01 m to 1,000 km");
    return {static_cast<int>(side), in.getSpacing(),
            readNumbers(in.getHeights(), "terrain heights", limits::terrainSide * limits::terrainSide)};
}

Terrain readLandscape(schema::Landscape::Reader in)
{
    const std::size_t columns = in.getColumns();
    const std::size_t count = in.getHeights().size();
    const Vec3 origin{in.getX(), 0, in.getZ()};
    if (columns < 2 || count < 2 * columns || count % columns != 0 || std::isnan(in.getSpacing()) ||
        in.getSpacing() < 0.01F || in.getSpacing() > 1e6F || !origin.isFinite())
        throw Error("the landscape needs two or more whole rows, a finite origin and a spacing of 0.01 m to 1,000 km");
    const auto heightOf = [](float height) { return std::isfinite(height) ? height : Terrain::missing; };
    return {static_cast<int>(columns), in.getSpacing(),
            readList(in.getHeights(), "terrain heights", heightOf, limits::terrainSide * limits::terrainSide), origin};
}

void writeTerrain(schema::Header::Builder out, const Terrain& terrain)
{
    if (!terrain.origin) {
        auto repeating = out.initTerrain();
        repeating.setSide(terrain.side);
        repeating.setSpacing(terrain.spacing);
        repeating.setHeights(kj::arrayPtr(terrain.heights.data(), terrain.heights.size()));
        return;
    }
    auto landscape = out.initLandscape();
    landscape.setColumns(terrain.side);
    landscape.setSpacing(terrain.spacing);
    landscape.setX(terrain.origin->x);
    landscape.setZ(terrain.origin->z);
    auto heights = landscape.initHeights(terrain.heights.size());
    for (unsigned i = 0; i < heights.size(); ++i)
        heights.set(i, terrain.heights[i] == Terrain::missing ? NAN : terrain.heights[i]);
}

void writePart(schema::Part::Builder out, const Part& part)
{
    out.setPrimitive(static_cast<schema::Part::Primitive>(part.primitive));
    write(out.initCentre(), part.centre);
    write(out.initSize(), part.size);
}

Part readPart(schema::Part::Reader in)
{
    return {readEnum(in.getPrimitive(), Primitive::Cone), read(in.getCentre()), read(in.getSize())};
}

void writeModule(schema::Module::Builder out, const Module& module)
{
    out.setId(textOf(module.id));
    out.setLabel(textOf(module.label));
    out.setModuleClass(static_cast<schema::Module::Class>(module.moduleClass));
    out.setIndex(static_cast<std::uint8_t>(module.index));
    out.setKind(static_cast<schema::Module::Kind>(module.kind));
    out.setWeight(module.weight);
    out.setSwapTime(module.swapTime);
    writeList(out.initLeftShape(module.leftShape.size()), module.leftShape, writePart);
    writeList(out.initRightShape(module.rightShape.size()), module.rightShape, writePart);
}

Module readModule(schema::Module::Reader in)
{
    return {read(in.getId()),
            read(in.getLabel()),
            readEnum(in.getModuleClass(), ModuleClass::Back),
            in.getIndex(),
            readEnum(in.getKind(), ModuleKind::Rocket),
            in.getWeight(),
            in.getSwapTime(),
            readList(in.getLeftShape(), "parts", readPart),
            readList(in.getRightShape(), "parts", readPart)};
}

void writeTuning(schema::TuningValue::Builder out, const TuningValue& value)
{
    out.setKey(textOf(value.key));
    out.setNumbers(kj::arrayPtr(value.numbers.data(), value.numbers.size()));
    out.setUnit(textOf(value.unit));
    out.setGiven(value.given);
}

TuningValue readTuning(schema::TuningValue::Reader in)
{
    return {read(in.getKey()), readNumbers(in.getNumbers(), "tuning numbers", 3), read(in.getUnit()), in.getGiven()};
}

void writeExpectation(schema::Expectation::Builder out, const Expectation& expectation)
{
    out.setName(textOf(expectation.name));
    if (expectation.mode != Expectation::Mode::When)
        out.setMode(static_cast<schema::Expectation::Mode>(expectation.mode));
    out.setCondition(textOf(expectation.condition));
    out.setWalker(textOf(expectation.entity));
    out.setMachine(textOf(expectation.machine));
    out.setFirstTick(expectation.ticks.first);
    out.setLastTick(expectation.ticks.last);
    out.setKind(textOf(expectation.kind));
    out.setThen(textOf(expectation.then));
    out.setWithinTicks(expectation.within);
}

Expectation readExpectation(schema::Expectation::Reader in)
{
    return {read(in.getName()),
            readEnum(in.getMode(), Expectation::Mode::Never),
            read(in.getCondition()),
            read(in.getWalker()),
            read(in.getMachine()),
            {allTicks.clamp(in.getFirstTick()), allTicks.clamp(in.getLastTick())},
            read(in.getKind()),
            read(in.getThen()),
            allTicks.clamp(in.getWithinTicks())};
}

/// Responses (Mode::When) have a separate list, because a 0.1 subscriber rejects an unknown mode.
void writeExpectations(schema::Header::Builder out, const std::vector<Expectation>& all)
{
    std::vector<Expectation> responses;
    std::vector<Expectation> others;
    for (const Expectation& expectation : all)
        (expectation.mode == Expectation::Mode::When ? responses : others).push_back(expectation);
    writeList(out.initExpectations(others.size()), others, writeExpectation);
    writeList(out.initResponses(responses.size()), responses, writeExpectation);
}

std::vector<Expectation> readExpectations(schema::Header::Reader in)
{
    std::vector<Expectation> all = readList(in.getExpectations(), "expectations", readExpectation);
    for (Expectation& response : readList(in.getResponses(), "expectations", readExpectation))
        all.emplace_back(std::move(response)).mode = Expectation::Mode::When;
    return all;
}

void writeScriptNotes(schema::Header::Builder header, const ScriptNotes& notes)
{
    if (notes == ScriptNotes())
        return;
    writeList(header.initScriptFiles(notes.files.size()), notes.files, [](auto out, const ScriptNotes::File& file) {
        out.setRole(textOf(file.role));
        out.setName(textOf(file.name));
        out.setHash(textOf(file.hash));
        out.setText(textOf(file.text));
    });
    writeList(header.initScriptFolders(notes.folders.size()), notes.folders,
              [](auto out, const ScriptNotes::Folder& folder) {
                  out.setRole(textOf(folder.role));
                  out.setPath(textOf(folder.path));
              });
    writeList(header.initCaveats(notes.caveats.size()), notes.caveats, [](auto out, const ScriptNotes::Caveat& caveat) {
        out.setCheck(textOf(caveat.check));
        out.setEntity(textOf(caveat.entity));
        out.setSubject(textOf(caveat.subject));
        out.setAssumption(textOf(caveat.assumption));
    });
    writeList(header.initRanStatements(notes.statements.size()), notes.statements,
              [](auto out, const ScriptNotes::Statement& statement) {
                  out.setFile(textOf(statement.file));
                  out.setLine(statement.line);
                  out.setMethod(textOf(statement.method));
                  out.setRole(static_cast<std::uint8_t>(statement.role));
                  out.setFailed(statement.failed);
                  out.setTextHash(statement.textHash);
                  out.setNameHashes(kj::arrayPtr(statement.nameHashes.data(), statement.nameHashes.size()));
              });
}

ScriptNotes::Statement readRanStatement(schema::RanStatement::Reader in)
{
    using Role = ScriptNotes::Statement::Role;
    constexpr std::size_t mostNames = 64;
    checkLength(in.getNameHashes().size(), mostNames, "names in a statement");
    ScriptNotes::Statement statement{read(in.getFile()),   static_cast<int>(in.getLine() & INT32_MAX),
                                     read(in.getMethod()), std::min(static_cast<Role>(in.getRole()), Role::Effect),
                                     in.getFailed(),       in.getTextHash()};
    for (const std::uint32_t hash : in.getNameHashes())
        statement.nameHashes.push_back(hash);
    return statement;
}

ScriptNotes readScriptNotes(schema::Header::Reader header)
{
    return {readList(header.getScriptFiles(), "scripts",
                     [](auto in) {
                         return ScriptNotes::File{read(in.getRole()), read(in.getName()), read(in.getHash()),
                                                  read(in.getText())};
                     }),
            readList(header.getScriptFolders(), "folders of scripts",
                     [](auto in) { return ScriptNotes::Folder{read(in.getRole()), read(in.getPath())}; }),
            readList(header.getCaveats(), "caveats",
                     [](auto in) {
                         return ScriptNotes::Caveat{read(in.getCheck()), read(in.getEntity()), read(in.getSubject()),
                                                    read(in.getAssumption())};
                     }),
            readList(header.getRanStatements(), "statements", readRanStatement)};
}

} // namespace

void write(schema::Header::Builder out, const Header& header)
{
    out.setProtocolVersion(protocolVersion);
    out.setRunId(textOf(header.runId));
    out.setTickRate(header.tickRate);
    out.setFirstTick(header.firstTick);
    out.setStartedAt(header.startedAt);
    out.setTitle(textOf(header.title));
    out.setProducer(textOf(header.producer));
    out.setBuild(textOf(header.build));
    out.setTakesControl(header.takesControl);
    writeTerrain(out, header.terrain);
    writeList(out.initDepots(header.depots.size()), header.depots, [](auto item, Vec3 depot) { write(item, depot); });
    writeList(out.initModules(header.modules.size()), header.modules, writeModule);
    writeList(out.initTuning(header.tuning.size()), header.tuning, writeTuning);
    write(out.initReplicated(header.replicated.size()), header.replicated);
    writeExpectations(out, header.expectations);
    out.setScenario(textOf(header.scenario));
    writeDeclarations(out, header.declarations);
    writeScriptNotes(out, header.scripts);
}

Header read(schema::Header::Reader in)
{
    if (in.getProtocolVersion() > protocolVersion)
        throw Error(fmt::format("protocol version {} is newer than this Walkerscope's ({}); update Walkerscope",
                                in.getProtocolVersion(), protocolVersion));
    constexpr unsigned fastestRate = 1000;
    if (in.getTickRate() < 1 || in.getTickRate() > fastestRate)
        throw Error(fmt::format("a tick rate of {} is outside 1 to {}", in.getTickRate(), fastestRate));
    constexpr std::int64_t latestStart = 253'402'300'799'999; // The end of the year 9999.
    std::size_t parts = 0;
    const auto readCountedModule = [&parts](schema::Module::Reader module) {
        checkLength(parts += module.getLeftShape().size() + module.getRightShape().size(), limits::listLength, "parts");
        return readModule(module);
    };
    return {.runId = read(in.getRunId()),
            .tickRate = static_cast<int>(in.getTickRate()),
            .firstTick = allTicks.clamp(in.getFirstTick()),
            .startedAt = std::clamp<std::int64_t>(in.getStartedAt(), 0, latestStart),
            .title = read(in.getTitle()),
            .producer = read(in.getProducer()),
            .build = read(in.getBuild()),
            .takesControl = in.getTakesControl(),
            .terrain = in.hasLandscape() ? readLandscape(in.getLandscape()) : readTerrain(in.getTerrain()),
            .depots = readList(in.getDepots(), "depots", [](auto depot) { return read(depot); }),
            .modules = readList(in.getModules(), "modules", readCountedModule),
            .tuning = readList(in.getTuning(), "tuning values", readTuning),
            .replicated = read(in.getReplicated()),
            .expectations = readExpectations(in),
            .scenario = read(in.getScenario()),
            .declarations = readDeclarations(in),
            .scripts = readScriptNotes(in)};
}

} // namespace walkerscope::codec
