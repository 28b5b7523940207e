"""Pins kernels' remarks. Run with: lit -sv --param prefix=PREFIX FOLDER"""
# ruff: noqa: F821

import os

import lit.formats

config.name = "kernels"
config.test_format = lit.formats.ShTest()
config.suffixes = [".cl", ".hip", ".f90"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.abspath(lit_config.params.get("output", "lit-output"))

plugin = os.path.join(os.path.abspath(lit_config.params["prefix"]), "lib", "libOccRemarks.so")
config.substitutions.append(("%remarks", f"'-fpass-plugin={plugin}'"))
