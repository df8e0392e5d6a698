Rookies: {rating: 0, style: x}
