// What a publisher may send under one name: a watch of changing type, a watch named like a field, and namesakes.

#include "inspector/analysis/checks/CheckRunner.h"
#include "inspector/analysis/questions/Search.h"
#include "recordings/bundle/Clip.h"
#include "recordings/export/Export.h"
#include "tests/recordings/MadeUpRun.h"
#include "tests/support/Main.h"
#include "tests/support/Program.h"

#include <QTest>

Q_DECLARE_METATYPE(walkerscope::Value)

namespace walkerscope::test::namesTest {

namespace {

Frame frameWith(Tick tick, const Values& watches, Role role = Role::Server)
{
    Frame frame{role == Role::Server ? "server" : "c1", tick, role};
    frame.entities.push_back({1, "atlas"});
    frame.entities[0].state.watches() = watches;
    return frame;
}

Recording recorded(const std::vector<Frame>& frames, const Header& header = {})
{
    return {storageOf(recordingOf(frames, header)), "file"};
}

QString exported(const Recording& recording, const ExportOptions& options)
{
    Bytes bytes;
    exportRows(recording, options, *sinkInto(bytes));
    return QString::fromStdString(bytes).remove('\r');
}

ExportOptions csvOf(std::vector<std::string> fields)
{
    ExportOptions options;
    options.format = ExportOptions::Format::Csv;
    options.fields = std::move(fields);
    return options;
}

} // namespace

class NamesTest : public QObject {
    Q_OBJECT

private slots:
    void aWatchOfSeveralNumberTypesIsOneField_data()
    {
        QTest::addColumn<Value>("before");
        QTest::addColumn<Value>("after");
        QTest::newRow("integer, then real") << Value(std::int64_t{5}) << Value(5.1);
        QTest::newRow("real, then integer") << Value(5.1) << Value(std::int64_t{5});
        QTest::newRow("integer, then float") << Value(std::int64_t{5}) << Value(5.1F);
        QTest::newRow("float, then real") << Value(5.1F) << Value(5.0);
    }

    void aWatchOfSeveralNumberTypesIsOneField()
    {
        QFETCH(Value, before);
        QFETCH(Value, after);
        std::vector<Frame> frames;
        frames.reserve(3000);
        for (Tick tick = 0; tick < 3000; ++tick)
            frames.push_back(frameWith(tick, Values().add("heat", tick < 1500 ? before : after).add("other", tick)));
        const Recording recording = recorded(frames);
        QCOMPARE(std::ranges::count(recording.fields().all(), "heat", &FieldInfo::name), 1);

        const auto matches = analysis::findMatches(recording, analysis::parseCondition("heat >= 5", recording.fields()),
                                                   analysis::SearchScope::everything(recording));
        QCOMPARE(matches.size(), 1);
        QVERIFY(matches[0].ticks == TickRange({0, 2999}));
        ExportOptions options = csvOf({"heat", "other"});
        options.ticks = {1499, 1500};
        QCOMPARE(exported(recording, options),
                 QString("tick,time,machine,walker,heat,other\n1499,24.9833,server,atlas,%1,1499\n"
                         "1500,25.0000,server,atlas,%2,1500\n")
                     .arg(toText(before).c_str(), toText(after).c_str()));

        const Series series{0, 1, recording.fields().find("heat")->id};
        for (const Tick resolution : {1, 2048}) {
            Summary whole;
            for (const Stretch& stretch : readStretches(recording, series, allTicks, resolution)) {
                QVERIFY(stretch.summary.has(Summary::hasValues));
                whole.merge(stretch.summary, FieldType::Real);
            }
            QCOMPARE_EQ(fromBits<double>(whole.min), 5);
            QCOMPARE_EQ(fromBits<double>(whole.max), 5.1);
        }
    }

    void aGrowingRecordingWidensItsWatch()
    {
        const TestFolder folder;
        const Path path = folder.path("live.wrec").toStdString();
        Writer writer(createFile(path), {});
        writer.add(frameWith(0, Values().add("heat", 5)));
        writer.sealBegunBefore(Writer::Clock::time_point::max());
        Recording recording(openFile(path), "live", writer.snapshot());
        const Series series{0, 1, recording.fields().find("heat")->id};
        QVERIFY(recording.valueAt(series, 0) == Value(std::int64_t{5}));
        const int revision = recording.revision();

        writer.add(frameWith(1, Values().add("heat", 5.5)));
        recording.grow(writer.snapshot());
        QVERIFY(recording.valueAt(series, 0) == Value(5.0) && recording.valueAt(series, 1) == Value(5.5));
        QCOMPARE_NE(recording.revision(), revision);
    }

    void desyncComparesAnIntegerWithAReal()
    {
        for (const double clients : {5.0, 7.5}) {
            std::vector<Frame> frames;
            for (Tick tick = 0; tick < 600; ++tick) {
                frames.push_back(frameWith(tick, Values().add("heat", 5)));
                frames.push_back(frameWith(tick, Values().add("heat", clients), Role::Client));
            }
            const analysis::Verdict verdict = analysis::judge(recorded(frames, {.replicated = {"heat"}}));
            QCOMPARE(std::ranges::count(verdict.notRun, "desync", &analysis::NotRun::check), 0);
            QCOMPARE(std::ranges::count(verdict.findings, "desync", &analysis::Finding::check), clients == 5 ? 0 : 1);
        }
    }

    void noKeyOrColumnIsRepeated()
    {
        Frame first = frameWith(0, Values().add("jump.fuel", "low").add("mood", 1).add("tick", 2).add("value.tick", 3));
        first.entities[0].state.set(fields::jump::fuel, 50);
        first.events.push_back({{"server", 1}, 0, "hit", 1, {}, Values().add("id", 1).add("value.id", 2)});
        const Recording recording = recorded({first, frameWith(1, Values().add("mood", "calm"))});
        QCOMPARE(exported(recording, {}).section('\n', 0, 0),
                 R"({"tick":0,"machine":"server","walker":"atlas","jump.fuel":50.0,"mood":1,"value.tick":2,)"
                 R"("value.jump.fuel":"low","value.value.tick":3})");
        QCOMPARE(exported(recording, csvOf({"jump.fuel", "value.jump.fuel", "mood"})),
                 "tick,time,machine,walker,jump.fuel,value.jump.fuel,mood\n0,0.0000,server,atlas,50,low,1\n"
                 "1,0.0167,server,atlas,,,calm\n");
        QCONTAINS(eventJson(recording, first.events[0]).c_str(), R"("value.id":1,"value.value.id":2})");
    }

    void namesakesAreToldApart()
    {
        Frame frame{"server", 0, Role::Server};
        frame.entities = {{3, "Atlas"}, {5, "Atlas#2"}, {8, "Atlas"}, {9, "Atlas"}};
        Frame later = frame;
        later.tick = 1;
        later.entities = {{8, "Atlas"}};
        const Recording recording = recorded({frame, later});
        QStringList names;
        const Frame read = recording.frameAt(0, 0).value();
        for (const Entity& walker : read.entities)
            names << walker.name.c_str();
        QCOMPARE(names.join(' '), "Atlas Atlas#2 Atlas#3 Atlas#4");
        QCOMPARE(recording.findEntity("Atlas#3")->id, 8);
        ExportOptions options;
        options.entities = {"Atlas#4"};
        QCOMPARE(exported(recording, options), "{\"tick\":0,\"machine\":\"server\",\"walker\":\"Atlas#4\"}\n");

        Bytes clip;
        writeClip(recording, {1, 1}, sinkInto(clip));
        QCOMPARE(Recording(storageOf(clip), "clip").entityName(8), "Atlas#3");
        const Recording twin(storageOf(recordingOf({frame, later}, {})), "twin", recording.index());
        QCOMPARE(twin.frameAt(0, 1).value().entities.at(0).name, "Atlas#3");
    }
};

WALKERSCOPE_TEST(NamesTest)

} // namespace walkerscope::test::namesTest

#include "NamesTest.moc"
