// Whatever is asked of a recording, the answer is what the frames that were written give.

#include "app/runs/Runs.h"
#include "tests/recordings/MadeUpRun.h"
#include "tests/support/Main.h"
#include "tests/support/Program.h"

#include <QTemporaryDir>
#include <QTest>

#ifndef _WIN32
#include <rapidcheck.h>
#endif

#include <random>

namespace walkerscope::test::readingTest {

namespace {

/// Long enough for summary nodes of two levels, with chunks left over.
constexpr TickRange longRun{0, 17'500};

std::optional<Value> writtenValue(const Recording& recording, const Series& series, Tick tick)
{
    const Frame frame = madeUpFrame(recording.machines()[series.machine].name, tick);
    const Entity* walker = frame.entity(series.entity);
    const State* state = series.entity == noEntity ? &frame.state : walker ? &walker->state : nullptr;
    return state ? state->value(recording.fields()[series.field]) : std::nullopt;
}

class CountingStorage : public Storage {
public:
    explicit CountingStorage(const Bytes& bytes) : m_bytes(storageOf(bytes)) {}
    std::uint64_t size() const override { return m_bytes->size(); }
    Bytes read(std::uint64_t offset, std::size_t length) const override
    {
        ++m_reads;
        return m_bytes->read(offset, length);
    }
    int reads() const { return m_reads; }

private:
    std::shared_ptr<const Storage> m_bytes;
    mutable int m_reads = 0;
};

} // namespace

class ReadingTest : public QObject {
    Q_OBJECT

    Series seriesOf(MachineId machine, EntityId walker, const char* name) const
    {
        return {machine, walker, m_long->fields().find(name)->id};
    }

    Bytes m_longBytes;
    Bytes m_unfinishedBytes;
    std::unique_ptr<Recording> m_long;

private slots:
    void initTestCase()
    {
        Writer writer(sinkInto(m_longBytes), madeUpHeader());
        for (Frame& frame : madeUpRun(longRun))
            writer.add(std::move(frame));
        m_unfinishedBytes = m_longBytes;
        writer.finish();
        m_long = std::make_unique<Recording>(storageOf(m_longBytes), "long");
    }

    void describesItself()
    {
        QVERIFY(m_long->wholeHeader() == madeUpHeader());
        QVERIFY(m_long->ticks() == longRun);
        QVERIFY(m_long->complete());
        QCOMPARE(m_long->server(), 0);
        QCOMPARE(m_long->findMachine("c1"), 1);
        QCOMPARE(m_long->findEntity("scout")->team, "red");
        QCOMPARE(m_long->entityName(3), "#3");
    }

    void givesBackEveryFrame() { QVERIFY(framesOf(*m_long) == madeUpRun(longRun)); }

    void seekingGivesWhatPlayingGives()
    {
        for (Tick tick = longRun.last; tick >= 0; tick -= tick < 200 ? 1 : 37)
            QVERIFY2(m_long->frameAt(1, tick) == madeUpFrame("c1", tick), qPrintable(QString::number(tick)));
        QVERIFY(framesOf(*m_long, {1000, 1030}) == madeUpRun({1000, 1030}));
        QVERIFY(!m_long->frameAt(0, -1));
    }

    void givesBackTheSimulationsFrames()
    {
        const sim::ScenarioPtr tour = loadScenario(findScenario("tour"), {});
        const auto recording = simulateInMemory(*tour);
        const auto simulation = tour->start();
        Tick same = 0;
        forEachTick(*recording, recording->machineOrder(), allTicks, [&](Tick, std::span<const Frame* const> frames) {
            same += std::ranges::equal(frames, simulation->frames(), {}, [](const Frame* at) { return *at; }) ? 1 : 0;
            if (!simulation->finished())
                simulation->step();
            return true;
        });
        QCOMPARE(same, tour->lastTick + 1);
    }

    void keepsAnyBitsAndAnyPresence()
    {
        SKIP_ON_WINDOWS("RapidCheck");
#ifndef _WIN32
        QVERIFY(rc::check([](std::uint64_t seed) {
            std::mt19937_64 random(seed);
            // Each field is smooth, jumps now and then, or is noise of some width; and is known always or at times.
            std::vector<Frame> frames(1 + random() % 150, Frame{"m", 0, Role::Client, {}, {{1}}});
            Tick tick = static_cast<Tick>(random() % maxTick / 2);
            for (Frame& frame : frames)
                frame.tick = tick += 1 + (random() % 9 == 0 ? random() % 1000 : 0);
            for (const auto& [field, layout] : builtinFields()) {
                if (field.type == FieldType::Text || field.scope != FieldScope::Entity)
                    continue;
                const auto [noise, calm, absence] = std::array{random() % 64, 1 + random() % 12, random() % 4};
                Bits bits = random();
                const Bits slope = random() % 2 == 0 ? 0 : random() >> noise;
                for (Frame& frame : frames) {
                    bits += slope + (random() % calm == 0 ? random() >> noise : 0);
                    if (absence > 0 || random() % 2 == 0)
                        frame.entities[0].state.setBits(field.id,
                                                        field.type == FieldType::Single ? bits & UINT32_MAX : bits);
                }
            }
            const Recording recording(storageOf(recordingOf(frames)), "random");
            RC_ASSERT(framesOf(recording) == frames);
            const Frame& one = frames[random() % frames.size()];
            RC_ASSERT(recording.frameAt(0, one.tick) == one);
        }));
#endif
    }

    void samplesAreTheWrittenValues()
    {
        for (const Series& series :
             {seriesOf(0, 1, "body.position.y"), seriesOf(1, 1, "net.snapshotTick"), seriesOf(1, 7, "jump.fuel"),
              seriesOf(0, 1, "mood"), seriesOf(0, 1, "ammo"), seriesOf(1, noEntity, "busy"),
              seriesOf(1, 1, "shield.points"), seriesOf(0, 1, "jump.phase")}) {
            const auto samples = readSamples(*m_long, series, {1000, 1300});
            QCOMPARE(samples.size(), 301);
            for (Tick tick = 1000; tick <= 1300; ++tick) {
                QCOMPARE(samples[tick - 1000].tick, tick);
                QVERIFY(samples[tick - 1000].value == writtenValue(*m_long, series, tick));
                QVERIFY(m_long->valueAt(series, tick) == samples[tick - 1000].value);
            }
        }
    }

    void stretchesCoverTheRangeWithExactBounds()
    {
        SKIP_ON_WINDOWS("RapidCheck");
        const std::array all{
            seriesOf(0, 1, "body.position.x"), seriesOf(0, 1, "shield.points"), seriesOf(1, 7, "jump.fuel"),
            seriesOf(1, 1, "wreck.side"),      seriesOf(0, 1, "heat"),          seriesOf(1, 1, "shield.points")};
#ifndef _WIN32
        QVERIFY(rc::check([&](std::uint64_t seed) {
            std::mt19937_64 random(seed);
            const Series series = all[random() % all.size()];
            const FieldInfo& field = m_long->fields()[series.field];
            const auto first = static_cast<Tick>(random() % longRun.last);
            const TickRange range{seed % 4 == 0 ? 0 : first, longRun.clamp(first + random() % longRun.last)};
            const Tick resolution = Tick{1} << random() % 16;
            const auto samples = readSamples(*m_long, series, range);
            Tick next = range.first;
            for (const auto& [ticks, summary] : readStretches(*m_long, series, range, resolution)) {
                RC_ASSERT(ticks.first == next);
                std::vector<Value> known;
                for (; next <= ticks.last; ++next) {
                    if (const auto& value = samples.at(next - range.first).value)
                        known.push_back(*value);
                }
                RC_ASSERT(summary.has(Summary::hasUnknown) == (std::ssize(known) < ticks.length()));
                RC_ASSERT(summary.has(Summary::hasValues) == !known.empty());
                RC_ASSERT(ticks.length() <= resolution || summary.isConstant() || known.empty());
                if (!known.empty()) {
                    RC_ASSERT(valueFromBits(summary.min, field) == std::ranges::min(known));
                    RC_ASSERT(valueFromBits(summary.max, field) == std::ranges::max(known));
                }
            }
            RC_ASSERT(next == range.last + 1);
        }));
#endif
    }

    void notANumberStaysOutOfTheBounds()
    {
        std::vector<Frame> frames;
        for (const float fuel : {100.0F, NAN, INFINITY, 90.0F}) {
            frames.push_back({"m", std::ssize(frames), Role::Server, {}, {{1}}});
            frames.back().entities[0].state.set(fields::jump::fuel, fuel);
        }
        const Recording recording(storageOf(recordingOf(frames)), "file");
        QVERIFY(framesOf(recording) == frames);
        const Summary summary = readStretches(recording, {0, 1, fields::jump::fuel.id}, allTicks, 8).at(0).summary;
        QVERIFY(summary.has(Summary::hasNonFinite));
        QCOMPARE(fromBits<float>(summary.min), 90.0F);
        QCOMPARE(fromBits<float>(summary.max), 100.0F);
    }

    void findsASpikeFromSummaries_data()
    {
        QTest::addColumn<bool>("finished");
        QTest::newRow("finished") << true;
        QTest::newRow("after a crash") << false;
    }

    void findsASpikeFromSummaries()
    {
        QFETCH(bool, finished);
        const auto storage = std::make_shared<CountingStorage>(finished ? m_longBytes : m_unfinishedBytes);
        const Recording recording(storage, "file");
        const int opening = storage->reads();
        const auto find = [&](TickRange range, Direction direction) {
            return findTick(
                recording, {0, 1, fields::shield::points.id}, range, direction,
                [](const Summary& at) { return fromBits<float>(at.min) < 0; },
                [](Bits bits) { return fromBits<float>(bits) < 0; });
        };
        QCOMPARE(find({1235, maxTick}, Direction::Forward), 6234);
        QCOMPARE(find({0, 16'233}, Direction::Backward), 11'234);
        QCOMPARE(find({1235, 6233}, Direction::Forward), std::nullopt);
        QCOMPARE_LT(storage->reads() - opening, 40); // The searches pass over more than 200 chunks.
    }

    void findsEventsByTimeIdAndKind()
    {
        std::vector<Event> written;
        for (const Frame& frame : madeUpRun({990, 2100}))
            written.insert(written.end(), frame.events.begin(), frame.events.end());
        QVERIFY(readEvents(*m_long, {990, 2100}) == written);
        for (const Event& event : written)
            QVERIFY(m_long->event(event.id) == event);
        QVERIFY(!m_long->event({"c1", 2}) && !m_long->event({"c9", 1}) && !m_long->event({}));

        QCOMPARE(lastEvent(*m_long, 0, 1, EventKind::named("hit"), 16'399)->tick, 16'380);
        QCOMPARE(lastEvent(*m_long, 0, noEntity, EventKind::named("input"), 16'400)->tick, 16'400);
        QVERIFY(!lastEvent(*m_long, 1, 1, EventKind::named("flash"), 0) &&
                !lastEvent(*m_long, 0, 7, EventKind::named("hit"), maxTick));

        std::uint64_t hits = 0;
        for (const Stretch& stretch :
             readStretches(*m_long, {0, 1, *eventCountField(*m_long, EventKind::named("hit"), 1)}, allTicks, 2000))
            hits += stretch.summary.total();
        QCOMPARE(hits, longRun.last / 20 + 1);
    }

    void aSlowMachinesValuesHoldButNotAcrossAGap()
    {
        Bytes bytes;
        Writer writer(sinkInto(bytes), madeUpHeader());
        for (const Tick tick : {30, 33, 36, 90})
            writer.add(madeUpFrame("c1", tick));
        writer.addGap("c1", Role::Client, {{39, 89}});
        writer.finish();
        const Recording recording(storageOf(bytes), "file");
        QVERIFY(!recording.frameAt(0, 29) && !recording.frameAt(0, 39) && !recording.frameAt(0, 89));
        QCOMPARE(recording.frameAt(0, 35)->tick, 33);
        QCOMPARE(recording.frameAt(0, 90)->tick, 90);
        QVERIFY(recording.gaps() == std::vector<TickRange>({{39, 89}}) && !recording.complete());
        const auto stretches = readStretches(recording, {0, 1, fields::loadout::word.id}, allTicks, 1000);
        QCOMPARE(stretches.size(), 2);
        QVERIFY(stretches[0].ticks == TickRange({30, 36}));
    }

    void aRepeatedOrEarlierTickEndsNothing()
    {
        std::vector<Frame> frames;
        for (const Tick tick : {1, 2, 4, 3, 3, 5})
            frames.push_back(madeUpFrame("c1", tick));
        const Recording recording(storageOf(recordingOf(frames)), "file");
        QVERIFY(framesOf(recording) == std::vector({frames[0], frames[1], frames[3], frames[2], frames[5]}));
        QCOMPARE(recording.index().repeatedFrames, 1);
    }

    void aFrameMayComeAfterEightLaterOnes()
    {
        for (const Tick later : {8, 9}) {
            std::vector<Frame> frames{madeUpFrame("c1", 0)};
            for (Tick tick = 2; tick < 2 + later; ++tick)
                frames.push_back(madeUpFrame("c1", tick));
            frames.push_back(madeUpFrame("c1", 1));
            const Recording recording(storageOf(recordingOf(frames)), "file");
            QCOMPARE(recording.frameAt(0, 1)->tick, later == 8 ? 1 : 0);
            QCOMPARE(recording.index().repeatedFrames, later == 8 ? 0 : 1);
        }
    }

    void aGrowingFileShowsEachFrameAtOnce()
    {
        const QTemporaryDir folder;
        const Path path = folder.filePath("live.wrec").toStdString();
        Writer writer(createFile(path), madeUpHeader());
        Recording recording(openFile(path), "live", writer.snapshot());
        QVERIFY(recording.ticks().empty() && isBeingWritten(path));
        std::unique_ptr<Recording> early;
        for (Tick tick = 0; tick < 1200; ++tick) {
            writer.add(madeUpFrame("c1", tick));
            if (tick >= 100)
                writer.add(madeUpFrame("server", tick));
            if (tick % 250 == 0)
                writer.sealBegunBefore(Writer::Clock::time_point::max());
            recording.grow(writer.snapshot());
            QVERIFY(recording.frameAt(0, tick) == madeUpFrame("c1", tick));
            QVERIFY(recording.frameAt(0, tick / 2) == madeUpFrame("c1", tick / 2));
            QCOMPARE(recording.ticks().last, tick);
            if (tick == 130)
                early = recording.twin();
        }
        QVERIFY(framesOf(*early, {100, maxTick}) == madeUpRun({100, 130}));
        QCOMPARE(lastEvent(recording, 1, 1, EventKind::named("hit"), maxTick)->tick, 1180);
        writer.finish();
        recording.grow(writer.snapshot());
        QVERIFY(recording.complete() && !isBeingWritten(path));
        QVERIFY(framesOf(recording, {100, maxTick}) == madeUpRun({100, 1199}));
    }

    void sealsEachFrameByItsOwnAge()
    {
        Bytes bytes;
        Writer writer(sinkInto(bytes), madeUpHeader());
        for (Tick tick = 0; tick < 71; ++tick)
            writer.add(madeUpFrame("c1", tick));
        const auto moment = Writer::Clock::now();
        QVERIFY(eventually([&] { return Writer::Clock::now() > moment; }));
        writer.add(madeUpFrame("c1", 71)); // It shares a chunk with old frames.
        writer.sealBegunBefore(moment);
        QCOMPARE_GE(Recording(storageOf(bytes), "file").ticks().last, 70);
    }
};

WALKERSCOPE_TEST(ReadingTest)

} // namespace walkerscope::test::readingTest

#include "ReadingTest.moc"
