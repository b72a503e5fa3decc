@echo off
rem Runs the SQL shell, and first builds the standalone jar if it is missing or older than its sources.
setlocal EnableExtensions DisableDelayedExpansion

for %%d in ("%~dp0..") do set "root=%%~fd"
set "jar=%root%\target\lance-jdbc-standalone.jar"
rem Exists while a build runs, so that a jar left by an interrupted build is not trusted.
set "building=%root%\target\lance-sql.building"
set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java.exe"

rem The Hive client is built when a URL first needs it, and is then kept up to date.
set "hive="
if exist "%root%\target\lance-jdbc-hive.jar" set "hive=-Phive"

if exist "%jar%" if not exist "%building%" goto check
call :build
if errorlevel 1 exit /b 1

:check
"%java%" -XX:TieredStopAtLevel=1 -cp "%jar%" io.lancejdbc.shell.StaleJars "%root%" %* <nul >nul 2>nul
if not errorlevel 1 goto run
if errorlevel 2 if not errorlevel 3 set "hive=-Phive"
call :build
if errorlevel 1 exit /b 1

:run
rem The shell writes UTF-8. Without an input of its own, chcp would swallow a piped script.
set "page="
for /f "tokens=2 delims=:." %%p in ('chcp ^<nul 2^>nul') do set "page=%%p"
if defined page chcp 65001 <nul >nul
rem The property stops JDK 24 and later from warning about Arrow's use of sun.misc.Unsafe.
"%java%" -Dsun.misc.unsafe.memory.access=allow %JAVA_OPTS% -jar "%jar%" %*
set "status=%errorlevel%"
if defined page chcp %page% <nul >nul
exit /b %status%

:build
set "maven="
for %%m in (mvn.cmd) do set "maven=%%~$PATH:m"
if defined maven goto package
echo lance-sql: Maven (mvn) is needed to build "%jar%".>&2
exit /b 1

:package
echo lance-sql: building "%jar%">&2
if not exist "%root%\target" mkdir "%root%\target"
type nul >"%building%"
rem Standard output is for data, and standard input may hold the script.
call "%maven%" --batch-mode --quiet --file "%root%\pom.xml" %hive% package -DskipTests <nul >&2
if errorlevel 1 exit /b 1
del "%building%"
exit /b 0
