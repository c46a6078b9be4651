library(base FIND ToyBase CONFIG TEST true)
library(fibers FIND ToyFibers CONFIG TEST true)
library(driver FIND ToyDriver CONFIG TEST true)
