// The inspector's parts that need no display.

#include "inspector/model/DiskCache.h"
#include "inspector/model/NotesFile.h"
#include "inspector/model/jobs/Worker.h"
#include "inspector/model/scene/Projection.h"
#include "inspector/views/timeline/TimeScale.h"
#include "inspector/walker/WalkerLooks.h"
#include "tests/support/Main.h"
#include "tests/support/Program.h"

#include <QRandomGenerator>
#include <QTest>

#include <latch>

namespace walkerscope::test::modelTest {

using namespace ui;

namespace {

const Path samples = WALKERSCOPE_SOURCE_DIR "/recordings/samples";

/// Returns a view state in which no value is the default.
ViewState sampleView()
{
    return {.playhead = 16'777'217,
            .entity = "brüte",
            .machine = "c2",
            .mode = ViewMode::Split,
            .beside = {"server", "c1"},
            .camera = {false, {1.5F, 2, -3}, 140, 30, 80},
            .hidden = {layers::shields.name, layers::labels.name},
            .pinned = {{instruments::jump, "scout"}},
            .plots = {{"scout", "body.height"}, {"", "link.latency"}},
            .bookmarks = {{10, ""}, {20, "it \"fell\""}},
            .range = TickRange{5, 50},
            .loops = true};
}

} // namespace

class ModelTest : public QObject {
    Q_OBJECT

private slots:
    void aTickIsFoundWhereItIsDrawn()
    {
        QRandomGenerator random(1);
        for (int round = 0; round < 2000; ++round) {
            TimeScale scale{random.bounded(1e9), TimeScale::fewestTicks + random.bounded(1000.0), 240, 1100};
            const Tick tick = scale.visible().first + random.bounded(static_cast<int>(scale.span));
            QCOMPARE(scale.tickAt(scale.middleOf(tick)), tick);
            const double x = scale.middleOf(tick);
            scale.zoom(0.2 + random.bounded(3.0), x);
            QCOMPARE(scale.tickAt(x), tick);
        }
    }

    void aPointIsOnTheRayThroughItsPixel()
    {
        QRandomGenerator random(2);
        const auto within = [&](double reach) { return static_cast<float>(random.bounded(2 * reach) - reach); };
        for (int round = 0; round < 500; ++round) {
            const Projection projection({.yaw = within(180), .pitch = 40 + within(45)}, {}, {900, 500});
            const Vec3 point{within(10), within(10), within(10)};
            const Ray ray = projection.rayThrough(*projection.project(point));
            QCOMPARE_LT((ray.origin + ray.direction * (point - ray.origin).length() - point).length(), 0.01F);
        }
    }

    void viewsAndBookmarksOfVersion1Open()
    {
        QCOMPARE(viewFromJson(toJson(sampleView())), sampleView());
        QCOMPARE(viewFromJson(readFile(samples / "version-1.view.json", 10'000)), sampleView());
        QCOMPARE(loadNotes(samples / "version-1.wrec")->bookmarks, sampleView().bookmarks);
        QCOMPARE(viewFromJson("\xEF\xBB\xBF{\r\n\"fromALaterVersion\": 1}"), ViewState());
        QVERIFY(!errorOf([] { viewFromJson(R"({"playhead": "soon"})"); }).isEmpty());
    }

    void unreadableBookmarksAreSetAside()
    {
        const TestFolder folder;
        const Path recording = folder.path("a.wrec").toStdString();
        folder.write("a.wrec.notes.json", "{half");
        QCONTAINS(errorOf([&] { loadNotes(recording); }), "a.wrec.notes.json");
        saveNotes(recording, {.bookmarks = {{1, "new"}}});
        QCOMPARE(folder.read("a.wrec.notes.json.unreadable"), "{half");
        QCOMPARE(loadNotes(recording)->bookmarks.front().note, "new");
    }

    void theCacheLosesItsOldestFirst()
    {
        const TestFolder folder;
        // The cache deletes only files whose names it could have chosen.
        const auto dated = [](const QString& name) {
            return name.contains('.') ? "2026-01-02_03-04-05_" + name : name;
        };
        const auto pathOf = [&](const QString& name) { return Path(folder.path(dated(name)).toStdString()); };
        const auto writing = createFile(pathOf("growing.wrec"));
        writing->append(Bytes(100, 'x'));
        int age = 0;
        for (const QString name : {"new.wrec", "fits.wrec", "old.wrec", "marked.wrec", "growing.wrec", "other.txt"}) {
            if (name != "growing.wrec")
                folder.write(dated(name), QByteArray(100, 'x'));
            last_write_time(pathOf(name), std::filesystem::file_time_type::clock::now() - std::chrono::hours(++age));
        }
        saveNotes(pathOf("marked.wrec"), {.bookmarks = {{1, ""}}});
        trimCache(pathOf(""), 250);
        QCOMPARE(cachedRecordings(pathOf("")),
                 (std::vector{pathOf("new.wrec"), pathOf("fits.wrec"), pathOf("marked.wrec"), pathOf("growing.wrec")}));
        QVERIFY(exists(pathOf("other.txt")));
        QCOMPARE(cachePathFor({.title = "../../x y"}, pathOf("in")).parent_path(), pathOf("in"));
    }

    void aNewJobTakesThePlaceOfTheOneBefore()
    {
        std::latch begun(1);
        std::latch replaced(1);
        QStringList delivered;
        Activity activity;
        Worker worker(activity);
        worker.start("first", [&](const Progress&) {
            begun.count_down();
            replaced.wait();
            return [&] { delivered.append("first"); };
        });
        begun.wait();
        for (const char* name : {"second", "third"})
            worker.start(name, [&, name](const Progress&) { return [&, name] { delivered.append(name); }; });
        replaced.count_down();
        QCOMPARE(activity.awaited(), &worker);
        QTRY_VERIFY_WITH_TIMEOUT(!activity.isBusy(), 60'000);
        QCOMPARE(delivered, QStringList{"third"});
    }
};

WALKERSCOPE_TEST(ModelTest)

} // namespace walkerscope::test::modelTest

#include "ModelTest.moc"
