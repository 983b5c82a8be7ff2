"""Tests of adapters/. They are here because all of that directory ships with the program.

usage: PYTHONPATH=adapters python -m unittest discover scripts/adapter_tests -t scripts

Those of OpenVINO, tract and tinygrad are skipped unless the interpreter has the engine.
"""
