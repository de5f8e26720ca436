// A recording that was cut, changed or never finished gives all that is whole, nothing wrong, and says what is lost.

#include "recordings/bundle/Clip.h"
#include "recordings/store/Losses.h"
#include "tests/recordings/Faults.h"
#include "tests/recordings/MadeUpRun.h"
#include "tests/support/Main.h"
#include "tests/support/Program.h"

#include <QTest>

namespace walkerscope::test::damageTest {

namespace {

using Validation = Recording::Validation;

std::vector<Frame> serverRun(TickRange ticks)
{
    std::vector<Frame> frames = madeUpRun(ticks);
    std::erase_if(frames, [](const Frame& frame) { return frame.role != Role::Server; });
    return frames;
}

/// A recording of both machines, in chunks of three ticks.
Bytes smallRecording(TickRange ticks)
{
    Bytes bytes;
    Writer writer(sinkInto(bytes), {.firstTick = ticks.first});
    for (const Frame& frame : madeUpRun(ticks)) {
        writer.add(frame);
        if (frame.role == Role::Client && (frame.tick - ticks.first) % 3 == 2)
            writer.sealBegunBefore(Writer::Clock::time_point::max());
    }
    writer.finish();
    return bytes;
}

bool allAsWritten(const std::vector<Frame>& frames)
{
    return std::ranges::all_of(frames, [](const Frame& at) { return at == madeUpFrame(at.machine, at.tick); });
}

} // namespace

class DamageTest : public QObject {
    Q_OBJECT

private slots:
    void aCutAtEveryByteKeepsEveryWholeChunk()
    {
        const Bytes whole = smallRecording({18, 26});
        const auto chunks = recordsOf(whole, RecordKind::Chunk);
        QCOMPARE(chunks.size(), 6);
        const std::size_t indexEnd = recordsOf(whole, RecordKind::Index).at(0).end();
        for (std::size_t size = 1; size < whole.size(); ++size) {
            const auto cut = storageOf(whole.substr(0, size));
            if (size < chunks[0].offset) {
                QVERIFY(errorOf([&] { Recording(cut, "file"); }).contains("inside its header"));
                continue;
            }
            const Recording recording(cut, "file");
            const auto frames = framesOf(recording);
            QCOMPARE(frames.size(), 3 * std::ranges::count_if(chunks, [&](auto& at) { return at.end() <= size; }));
            QVERIFY(allAsWritten(frames));
            QCOMPARE(describeLosses(recording).empty(), size == indexEnd);
        }
    }

    void aFlipOfAnyByteCostsOneChunkAtMost()
    {
        const Bytes whole = smallRecording({18, 26});
        for (std::size_t place = 0; place < whole.size(); ++place) {
            const auto changed = storageOf(withFlippedByte(whole, place));
            if (static const std::size_t headerEnd = recordsOf(whole, RecordKind::Header).at(0).end();
                place < headerEnd) {
                QVERIFY_THROWS_EXCEPTION(Error, Recording(changed, "file"));
                continue;
            }
            for (const Validation validation : {Validation::Lazy, Validation::WholeFile}) {
                const Recording recording(changed, "file", validation);
                const auto frames = framesOf(recording);
                Tick lost = 0;
                for (const TickRange gap : recording.gaps())
                    lost += gap.length();
                QVERIFY2(lost <= 3 && std::ssize(frames) + lost == 18 && allAsWritten(frames),
                         QByteArray::number(place));
                QVERIFY(validation == Validation::Lazy || !describeLosses(recording).empty());
            }
        }
    }

    void repairGoesOnPastTheDamage()
    {
        const Bytes whole = recordingOf(serverRun({0, 639}));
        const Record third = recordsOf(whole, RecordKind::Chunk).at(2);
        const Bytes flipped = withFlippedByte(withoutEnding(whole), third.offset + 300);
        const Bytes shortened = withoutEnding(whole).erase(third.offset + 300, 99);
        for (const Bytes& damaged : {flipped, shortened}) {
            const Recording recording(storageOf(damaged), "file");
            QCOMPARE(describeLosses(recording).at(0), "ticks 128 to 191 of server are damaged");
            Bytes output;
            writeClip(recording, allTicks, sinkInto(output));
            const Recording repaired(storageOf(output), "repaired", Validation::WholeFile);
            QVERIFY(repaired.index().finished);
            QCOMPARE(repaired.index().damagedBytes, 0);
            QVERIFY(repaired.gaps() == std::vector<TickRange>({{128, 191}}));
            QVERIFY(framesOf(repaired, {0, 191}) == serverRun({0, 127}));
            QVERIFY(framesOf(repaired, {128, maxTick}) == serverRun({192, 639}));
        }
    }

    void aDamagedSummaryCostsNoTick()
    {
        const Bytes whole = recordingOf(serverRun({0, 1299}));
        const Record summary = recordsOf(whole, RecordKind::Summary).at(0);
        for (const std::size_t place : {summary.offset + 40, summary.end() - 150}) {
            const Recording recording(storageOf(withFlippedByte(whole, place)), "file");
            const auto stretches = readStretches(recording, {0, 1, fields::loadout::word.id}, allTicks, 1);
            QCOMPARE(stretches.size(), 2);
            QVERIFY(stretches[1].ticks == TickRange({10, 1299}));
            QVERIFY(framesOf(recording) == serverRun({0, 1299}));
            QVERIFY(recording.gaps().empty());
        }
    }

    void aMachineThatEndsEarlyInACrashHoldsNoValues()
    {
        const Bytes whole = smallRecording({0, 8});
        const Recording recording(storageOf(whole.substr(0, recordsOf(whole, RecordKind::Chunk).back().offset)),
                                  "file");
        QVERIFY(recording.frameAt(0, 7) && !recording.frameAt(1, 7));
        QVERIFY(recording.gaps() == std::vector<TickRange>({{6, 8}}));
    }

    void skipsRecordsOfAnUnknownKind()
    {
        Bytes file = withoutEnding(smallRecording({0, 8}));
        file.insert(recordsOf(file, RecordKind::Chunk).at(3).offset, makeRecord(RecordKind{200}, "from the future"));
        const Recording recording(storageOf(file), "file");
        QVERIFY(framesOf(recording) == madeUpRun({0, 8}));
        QCOMPARE(recording.index().damagedBytes, 0);
    }

    void failingAnyWriteLeavesWhatCameBefore()
    {
        const TestFolder folder;
        const Path path = folder.path("run.wrec").toStdString();
        const std::vector<Frame> frames = serverRun({0, 1099}); // 18 chunks and a summary node.
        int successes = 0;
        for (;; ++successes) {
            std::optional<Writer> writer;
            const QString error = errorOf([&] {
                writer.emplace(std::make_unique<FailingSink>(createFile(path), successes), madeUpHeader());
                for (const Frame& frame : frames)
                    writer->add(frame);
                writer->finish();
            });
            if (error.isEmpty())
                break;
            QCOMPARE(error, "the disk is full");
            if (!writer) {
                QVERIFY(errorOf([&] { Recording(openFile(path), "file"); }).contains("inside its header"));
                continue;
            }
            const bool onlyClosingFailed = readEnding(*openFile(path)).has_value();
            if (!onlyClosingFailed)
                QCOMPARE(errorOf([&] { writer->finish(); }), error);
            const Recording recording(openFile(path), "file");
            const auto chunks = std::min<Tick>(successes - (successes > 17 ? 2 : 1), 18);
            QVERIFY(framesOf(recording) == serverRun({0, std::min<Tick>(chunks * chunkRows, 1100) - 1}));
            QCOMPARE(recording.complete(), onlyClosingFailed);
        }
        QCOMPARE(successes, 22);
    }

    void aFrameOverALimitIsRefusedAndTheRestKept()
    {
        Bytes bytes;
        Writer writer(sinkInto(bytes), {});
        for (std::size_t machine = 0; machine < limits::machines; ++machine)
            writer.add({std::to_string(machine)});
        QCOMPARE(errorOf([&] { writer.add({"one more"}); }), "257 machines are over the limit of 256");
        QVERIFY_THROWS_EXCEPTION(BadFrame, writer.add({"0", maxTick + 1}));

        Frame kinds{"0", 1};
        Frame walkers{"0", 2};
        for (std::uint32_t i = 1; i <= limits::listLength; ++i) {
            kinds.events.push_back({.kind = std::to_string(i)});
            walkers.events.push_back({.kind = "1", .entity = i});
        }
        QVERIFY(errorOf([&] { writer.add(kinds); }).contains("kinds of event are over the limit"));
        // The total number of entities over a run has no limit.
        writer.add(walkers);
        writer.add({"0", 3});
        writer.finish();
        const Recording recording(storageOf(bytes), "file", Validation::WholeFile);
        QVERIFY(recording.complete());
        QCOMPARE(framesOf(recording).size(), limits::machines + 2);
    }

    void heavyFramesMakeShortChunks()
    {
        std::vector<Frame> frames;
        for (Tick tick = 0; tick < 3; ++tick) {
            const Event event{{"m", 1}, tick, "log", noEntity, {}, Values().add("text", std::string(25 << 20, 'x'))};
            frames.push_back({.machine = "m", .tick = tick, .events = {event}});
        }
        const Bytes file = recordingOf(frames);
        QCOMPARE(recordsOf(file, RecordKind::Chunk).size(), 2);
        QVERIFY(framesOf(Recording(storageOf(file), "file")) == frames);
    }

    void aFileBeingWrittenIsNotReplaced()
    {
        SKIP_ON_WINDOWS("symbolic links");
        const TestFolder folder;
        const Path path = folder.path("run.wrec").toStdString();
        const Path link = folder.path("link.wrec").toStdString();
        create_symlink(path, link);
        const Writer writer(createFile(path), madeUpHeader());
        for (const Path& output : {path, link}) {
            QVERIFY(errorOf([&] { createFile(output); }).contains("still being recorded"));
            QVERIFY(errorOf([&] { createFileWhole(output); }).contains("still being recorded"));
        }
        QVERIFY(Recording(openFile(path), "file").wholeHeader() == madeUpHeader());
    }
};

WALKERSCOPE_TEST(DamageTest)

} // namespace walkerscope::test::damageTest

#include "DamageTest.moc"
