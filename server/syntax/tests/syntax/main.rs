mod assumptions;
mod definitions;
mod headers;
mod properties;
mod refinements;
mod salvage;
mod slices;
