// A German locale, which has a decimal comma, for the test program and those that it starts.
#pragma once

#include <QLocale>
#include <QProcess>
#include <QTemporaryDir>

#include <clocale>
#include <cstring>

namespace nerve::test {

class CommaLocale {
public:
    // Few systems have it installed, so it is compiled from the C library's source of it.
    CommaLocale() {
        QProcess::execute("localedef", {"-i", "de_DE", "-f", "UTF-8", m_folder.filePath(name)});
        qputenv("LOCPATH", QFile::encodeName(m_folder.path()));
        qputenv("LC_ALL", name);
        std::setlocale(LC_ALL, "");
        QLocale::setDefault(QLocale(name));
    }
    CommaLocale(const CommaLocale&) = delete;
    CommaLocale& operator=(const CommaLocale&) = delete;
    ~CommaLocale() {
        qunsetenv("LOCPATH");
        qputenv("LC_ALL", m_variableBefore);
        std::setlocale(LC_ALL, m_before.c_str());
        QLocale::setDefault(m_qtBefore);
    }

    static bool isInForce() { return std::strcmp(std::localeconv()->decimal_point, ",") == 0; }

private:
    static constexpr const char* name = "de_DE.UTF-8";

    QTemporaryDir m_folder;
    QByteArray m_variableBefore = qgetenv("LC_ALL");
    std::string m_before = std::setlocale(LC_ALL, nullptr);
    QLocale m_qtBefore;
};

} // namespace nerve::test
