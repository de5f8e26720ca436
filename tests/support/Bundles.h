#pragma once

#include "app/reports/BundleMaker.h"
#include "inspector/analysis/checks/CheckRunner.h"
#include "tests/support/Program.h"
#include "tests/support/TestRun.h"

#include <QJsonDocument>

namespace walkerscope::test {

inline Bundle bundleOf(const TestRun& take, const std::function<void(BugReport&)>& choose = [](BugReport&) {})
{
    const auto recording = take.recording();
    BugReport report = draftReport(*recording, std::nullopt, analysis::judge(*recording));
    choose(report);
    return makeBundle(*recording, report);
}

inline QByteArray zipOf(const Bundle& bundle)
{
    Bytes bytes;
    writeBundle(bundle, *sinkInto(bytes));
    return QByteArray::fromStdString(bytes);
}

inline Bundle unzipped(const QByteArray& zip)
{
    return readBundle(*storageOf(zip.toStdString()), "bundle");
}

inline QJsonObject jsonIn(const Bundle& bundle, const char* member)
{
    return QJsonDocument::fromJson(QByteArray::fromStdString(bundle.members.at(member))).object();
}

inline Outcome verify(const QByteArray& zip, const QStringList& options = {})
{
    const TestFolder here;
    here.write("b.zip", zip);
    return here.run(QStringList{"verify", "b.zip"} + options);
}

} // namespace walkerscope::test
