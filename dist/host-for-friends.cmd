@echo off
rem Lets the others on this network in. A double click on questline.exe serves this machine alone.
cd /d "%~dp0"
questline.exe --listen 0.0.0.0:4000
if errorlevel 1 pause
