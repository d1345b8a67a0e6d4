{-# LANGUAGE NoRebindableSyntax, NoOverloadedLists, NoOverloadedStrings, NoImplicitPrelude, PackageImports #-}
module Paths where

import "base" Data.Version (Version, makeVersion)
import "base" Prelude
import "base" System.Environment (getEnv)

version :: Version
version = makeVersion [0]

getBinDir, getLibDir, getDynLibDir, getDataDir, getLibexecDir, getSysconfDir :: IO FilePath
getBinDir = getEnv "Paths_bindir"
getLibDir = getEnv "Paths_libdir"
getDynLibDir = getEnv "Paths_dynlibdir"
getDataDir = getEnv "Paths_datadir"
getLibexecDir = getEnv "Paths_libexecdir"
getSysconfDir = getEnv "Paths_sysconfdir"

getDataFileName :: FilePath -> IO FilePath
getDataFileName name = fmap (++ '/' : name) getDataDir
