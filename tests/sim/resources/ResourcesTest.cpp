#include "app/runs/ResourceFolders.h"
#include "sim/resources/Entities.h"
#include "sim/resources/Placements.h"
#include "tests/sim/resources/KioskFiles.h"
#include "tests/support/Main.h"
#include "tests/support/Program.h"

#include <QDir>
#include <QStringEncoder>
#include <QTest>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace walkerscope::test::resourcesTest {

using namespace resources;

namespace {

std::vector<ResourceSource> parsed(const ResourceTexts& texts, const ResourceTexts& more = {})
{
    std::vector<ResourceSource> sources;
    for (const ResourceTexts& part : {texts, more}) {
        for (const auto& [path, text] : part)
            sources.push_back(
                {parseResource(path, text), path.starts_with("Game/") ? ResourceOrigin::Game : ResourceOrigin::Mod});
    }
    return sources;
}

QStringList problemsOf(const ResourceSet& set)
{
    QStringList lines;
    for (const Problem& problem : set.problems())
        lines << problem.text().c_str();
    return lines;
}

std::string joined(std::span<const std::string> values)
{
    return fmt::to_string(fmt::join(values, ","));
}

std::string classesOf(const std::vector<const Object*>& objects)
{
    std::vector<std::string> names;
    std::ranges::transform(objects, std::back_inserter(names), &Object::className);
    return joined(names);
}

std::string guidOf(int number)
{
    return fmt::format("{:016}", number);
}

/// Prefab N is `text` with the GUID of prefab N - 1 in place of {0}.
ResourceTexts chainOf(int count, std::string_view text)
{
    ResourceTexts texts;
    for (int number = 0; number < count; ++number) {
        // The names sort the last one first.
        const std::string path = fmt::format("{}.et", 9999 - number);
        texts.emplace_back(path,
                           number == 0 ? "A {\n}" : fmt::format(fmt::runtime(text), '{' + guidOf(number - 1) + '}'));
        texts.emplace_back(path + ".meta", metaText(guidOf(number)));
    }
    return texts;
}

} // namespace

class ResourcesTest : public QObject {
    Q_OBJECT

private slots:
    void valuesAreReadInEachForm()
    {
        const ResourceSet set(parsed(kioskFiles));
        QCOMPARE(problemsOf(set), QStringList());
        const Object& till = *componentsOf(*set.find("{AA00000000000001}")->root()).front();
        QCOMPARE(till.find("m_iCoins")->number(), 10);
        QCOMPARE(till.find("m_iCoins")->location.line, 5);
        QCOMPARE(till.find("m_fTax")->number(), 150);
        QCOMPARE(till.find("Some Flags")->number(), 16);
        QCOMPARE(till.textOf("m_sSign"), "Mind the \"gap\" in C:\\Shop\n\nThird line");
        QCOMPARE(till.find("m_aGoods")->location.line, 11);
        QCOMPARE(joined(till.valuesOf("m_aPrices")), "1,2,3");
        QCOMPARE(till.objectsOf("m_Owner").front()->textOf("m_iAge"), "40");
        QVERIFY(!till.find("m_iUnset") && !till.find("m_sSign")->number() && !till.find("m_iCoins")->vector());

        const auto escaped = parseResource("a.conf", "A { Text \"a\\\\\" b\" }");
        QCOMPARE(escaped->roots.at(0)->textOf("Text"), "a\\\" b");
    }

    void aBraceMayStandBelowItsHead()
    {
        const auto file =
            parseResource("a.et", "A\n{\n components\n {\n  B one\n  {\n  }\n }\n scale 2\n {\n  C\n  {\n  }\n }\n}");
        const Object& root = *file->roots.at(0);
        QCOMPARE(classesOf(componentsOf(root)), "B");
        QCOMPARE(root.textOf("scale"), "2");
        QCOMPARE(root.children.at(0)->className, "C");
    }

    void aPrefabIsMergedOntoItsBase()
    {
        const ResourceSet set(parsed(kioskFiles));
        const Object& night = *set.find("{aa00000000000002}Any/Path.et")->root();
        const std::vector<const Object*> components = componentsOf(night);
        QCOMPARE(classesOf(components), "Shop_NightTill,ActionsManagerComponent,RplComponent");
        const Object& till = *components[0];
        QCOMPARE(till.textOf("m_iCoins"), "10");
        QCOMPARE(till.find("m_iCoins")->location.file->path, "Shop/Prefabs/Kiosk.et");
        QCOMPARE(joined(till.valuesOf("m_aGoods")), "tea,soup");
        QVERIFY(!till.find("m_aGoods")->appends);
        QCOMPARE(joined(till.valuesOf("m_aPrices")), "");
        // An object with another id replaces the inherited one.
        QVERIFY(!till.objectsOf("m_Owner").front()->find("m_iAge"));

        const std::vector<UserAction> actions = userActionsOf(night);
        QCOMPARE(actions.size(), 1);
        QCOMPARE(actions[0].action->className, "Shop_BuyAction");
        QCOMPARE(joined(actions[0].contexts), "counter");

        // The child repeats its base, which does not undo the scale that the kiosk gave it.
        QCOMPARE(night.children.size(), 1);
        const Placing sign = placingOf(*night.children[0]);
        QVERIFY((sign.position == std::array<double, 3>{0, 3, 0} && sign.degrees == std::array<double, 3>{0, 90, 0}));
        QCOMPARE(sign.scale, 3);
    }

    void classesArePlacedByPrefabsAndLayers()
    {
        const ResourceSet set(
            parsed(kioskFiles, {{"Shop/Systems.conf", "SystemSettings {\n Systems {\n Shop_Tax \"{1}\" {\n}\n}\n}"}}));
        const auto placed = [&set](std::string_view wanted) {
            return placementsOf(set, [wanted](std::string_view name) { return name == wanted; });
        };
        const std::vector<Placement> tills = placed("Shop_NightTill");
        QCOMPARE(tills.size(), 3);
        QCOMPARE(tills[1].entity->name, "North");
        QCOMPARE(tills[1].object->textOf("m_iCoins"), "10");
        QCOMPARE(tills[2].object->textOf("m_iCoins"), "7");
        QVERIFY(tills[2].role == Placement::Component && tills[2].resource->file->kind == ResourceKind::Layer);
        QCOMPARE(placed("Shop_BuyAction").at(0).role, Placement::UserAction);
        QVERIFY(!placed("Shop_Lamp").at(0).isEnabled);
        QVERIFY(placed("Shop_Tax").at(0).role == Placement::System && !placed("Shop_Tax").at(0).entity);

        const Placement ledger = placed("Shop_Ledger").at(0);
        QCOMPARE(ledger.entity->className, "SCR_BaseGameMode");
        QCOMPARE(ledger.entity->missingBases.at(0).text(), "{FF00000000000002}Prefabs/GameMode.et");
        QVERIFY(ledger.object->find("m_aLines")->appends);
        QCOMPARE(set.layersOf(*set.find("worlds/town.ent")).size(), 2);
    }

    void addonsOverrideInTheOrderOfTheirDependencies()
    {
        const ResourceSet alone(parsed(kioskFiles));
        QCOMPARE(joined(alone.missingDependencies()), "EE00000000000002");
        // The patch's folder sorts before the shop's.
        const ResourceSet set(parsed(
            kioskFiles,
            {{"Patch/a.gproj", R"(GameProject { ID "P" GUID "EE00000000000003" Dependencies { "EE00000000000001" } })"},
             {"Patch/K.et",
              "GenericEntity {\n components {\n Shop_Till \"{CC00000000000001}\" {\n m_iCoins 99\n}\n}\n}"},
             {"Patch/K.et.meta", metaText("AA00000000000001")}}));
        QCOMPARE(problemsOf(set), QStringList());
        const Resource& kiosk = *set.find("{AA00000000000001}");
        QCOMPARE(kiosk.relativePath(), "K.et");
        QCOMPARE(componentsOf(*kiosk.root()).size(), 3);
        QCOMPARE(componentsOf(*set.find("{AA00000000000002}")->root())[0]->textOf("m_iCoins"), "99");
        QCOMPARE(placementsOf(set, [](std::string_view name) { return name == "Shop_Till"; }).size(), 1);
    }

    void aPathCountsOnlyWithoutAGuid()
    {
        const ResourceSet set(parsed(kioskFiles, {{"Shop/Prefabs/Bare.et", "GenericEntity {\n}"}}));
        QVERIFY(!set.find("{1111111111111111}Prefabs/Kiosk.et"));
        QVERIFY(set.find("Prefabs\\kiosk.et"));
        QVERIFY(set.find("{1111111111111111}Prefabs/Bare.et"));
    }

    void whatMayLieInTheGameIsNotKnown()
    {
        const ResourceTexts mod{{"Mod/a.gproj", "GameProject {}"},
                                {"Mod/Bare.et", "A {}"},
                                {"Mod/Own.et", "A {}"},
                                {"Mod/Own.et.meta", metaText(guidOf(1))},
                                {"Mod/Open.et", "A : \"{" + guidOf(2) + "}Base.et\" {}"}};
        const ResourceSet alone(parsed(mod));
        QVERIFY(alone.isWhollyKnown(*alone.find("Bare.et")));
        QVERIFY(!alone.isWhollyKnown(*alone.find("Own.et")) && !alone.isWhollyKnown(*alone.find("Open.et")));
        const ResourceSet set(parsed(mod, {{"Game/Base.et", "A {}"}, {"Game/Base.et.meta", metaText(guidOf(2))}}));
        QVERIFY(set.isWhollyKnown(*set.find("Own.et")) && set.isWhollyKnown(*set.find("Open.et")));
    }

    void aMalformedFileCostsOnlyItself_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("problem");
        QTest::newRow("an open string") << QByteArray("A {\n Text \"a\n}") << ":2: this string has no closing quote";
        QTest::newRow("an open block") << QByteArray("A {\n B {\n C {\n }\n") << ":2: this block has no closing brace";
        QTest::newRow("a stray brace") << QByteArray("A {\n}\n}") << ":3: this brace closes no block";
        QTest::newRow("two roots") << QByteArray("A {\n}\nB {\n}") << ":3: this is a second root";
        QTest::newRow("one line") << QByteArray("A { x 1 y 2 }") << ":1: several properties on one line";
        QTest::newRow("one line and a block") << QByteArray("A { x 1 y { } }") << ":1: several properties on one line";
        QTest::newRow("no value") << QByteArray("A {\n scale\n coords 0 0 0\n}") << ":2: \"scale\" has no value";
        QTest::newRow("no base") << QByteArray("A : {\n}") << ":1: expected a base";
        QTest::newRow("a loose backslash")
            << QByteArray("A {\n T \"a\"\\\n 1\n}") << ":3: the line before ends in a backslash";
        QTest::newRow("a merge conflict") << QByteArray("<<<<<<< HEAD\nA {\n}") << ":1: expected a class";
        QTest::newRow("packed") << QByteArray("FORM\0\0", 6) << ":1: this is not text";
        QTest::newRow("deep") << QByteArray("A {\n").repeated(100'000) << "nest deeper than the limit of 100";
        QTest::newRow("too large") << QByteArray(resources::limits::fileBytes + 1, ' ')
                                   << ":1: it is larger than the limit of 64 MiB";
    }

    void aMalformedFileCostsOnlyItself()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, problem);
        ResourceTexts texts = kioskFiles;
        std::ranges::find(texts, "Shop/Prefabs/Sign.et", &ResourceTexts::value_type::first)->second =
            text.toStdString();
        const ResourceSet set(parsed(texts));
        QCOMPARE(set.problems().size(), 1);
        QCONTAINS(problemsOf(set)[0], "Shop/Prefabs/Sign.et:");
        QCONTAINS(problemsOf(set)[0], problem);
        QVERIFY(set.find("Prefabs/Sign.et")->hasProblem);
        const Object& night = *set.find("Prefabs/Night.et")->root();
        QCOMPARE(componentsOf(night).size(), 3);
        QCOMPARE(night.children.at(0)->missingBases.size(), 1);
    }

    void cyclesAndRepeatedGuidsAreNamed()
    {
        const auto derived = [](int base) { return "A : \"{" + guidOf(base) + "}x\" {\n x 1\n}"; };
        const ResourceSet set(parsed({{"a.et", derived(2)},
                                      {"a.et.meta", metaText(guidOf(1))},
                                      {"b.et", derived(1)},
                                      {"b.et.meta", metaText(guidOf(2))},
                                      {"c.et", derived(3)},
                                      {"c.et.meta", metaText(guidOf(3))},
                                      {"d.et", "D {}"},
                                      {"d.et.meta", metaText(guidOf(3))},
                                      {"e.et", "E {}"},
                                      {"e.et.meta", "MetaFileClass {}"}}));
        QCOMPARE(problemsOf(set),
                 QStringList({"b.et:1: the base \"a.et\" inherits from this file in turn, and is left out",

                              "d.et.meta:2: the GUID 0000000000000003 is also that of \"c.et\", which is used for it",
                              "e.et.meta:1: the meta has no Name that begins with a GUID in braces"}));
        QCOMPARE(set.find("a.et")->root()->textOf("x"), "1");
        QVERIFY(!set.isWhollyKnown(*set.find("a.et")));
        QCOMPARE(set.find("c.et")->root()->missingBases.size(), 1U);
    }

    void inheritanceHasLimits()
    {
        const auto firstProblemOf = [](const ResourceTexts& texts) {
            return problemsOf(ResourceSet(parsed(texts))).value(0);
        };
        QCOMPARE(firstProblemOf(chainOf(101, "A : \"{0}\" {{\n}}")), "");
        QCONTAINS(firstProblemOf(chainOf(102, "A : \"{0}\" {{\n}}")),
                  "9898.et:1: this object has more ancestors than the limit of 100");
        QCONTAINS(firstProblemOf(chainOf(150, "A {{\n{{\nA : \"{0}\" {{\n}}\n}}\n}}")),
                  "nest deeper than the limit of 100");
        // Each has two of the one before, so the last would have 2^60 entities.
        QCONTAINS(firstProblemOf(chainOf(60, "A {{\n{{\n$grp A : \"{0}\" {{\n{{\n}}\n{{\n}}\n}}\n}}\n}}")),
                  "more than the limit of 10000000 objects and values");
    }

    void filesAreReadAsPeopleSaveThem()
    {
        const TestFolder here;
        for (const auto& [path, text] : kioskFiles) {
            const QString windowsText = QString::fromStdString(text).replace("\n", "\r\n").replace("tea", "thé");
            const auto encoding = path.ends_with(".et") ? QStringEncoder::Utf16LE : QStringEncoder::Utf8;
            QVERIFY(QDir().mkpath(QFileInfo(here.path(path.c_str())).path()));
            here.write(path.c_str(), QStringEncoder(encoding, QStringEncoder::Flag::WriteBom).encode(windowsText));
        }
        QVERIFY(QDir().mkpath(here.path("Shop/Scripts/Game")));
        for (const char* named : {"Shop", "Shop/", "Shop/Scripts/Game"}) {
            const ResourceSet set(readResources({{here.path(named).toStdString()}}));
            QCOMPARE(problemsOf(set), QStringList());
            const Object& till = *componentsOf(*set.find("Prefabs/Night.et")->root()).front();
            QCOMPARE(joined(till.valuesOf("m_aGoods")), "thé,soup");
            QCOMPARE(till.textOf("m_sSign"), "Mind the \"gap\" in C:\\Shop\n\nThird line");
        }
    }
};

WALKERSCOPE_TEST(ResourcesTest)

} // namespace walkerscope::test::resourcesTest

#include "ResourcesTest.moc"
